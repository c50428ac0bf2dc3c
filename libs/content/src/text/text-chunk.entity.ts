import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A piece of a file's whole text, which is all of its chunks in the order of page and `seq`. */
@Entity('text_chunks')
export class TextChunkEntity {
  @PrimaryColumn('uuid') extractionId!: string;
  /** 0 in a file without pages. */
  @PrimaryColumn('integer') page!: number;
  @PrimaryColumn('integer') seq!: number;
  /** The text's length in UTF-16 units. */
  @Column('integer') chars!: number;
  @Column('text') text!: string;
  /** Whether it is a page that OCR went through and could not read. */
  @Column('boolean') illegible!: boolean;
}
