import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { IndexFacts } from '#ranking';
import type { StoredHeading } from './headings.ts';

/** Says that all the parts of a text layer's index are stored, and holds what helps to find one's way in the file. */
@Entity('text_indexes')
export class TextIndexEntity {
  @PrimaryColumn('uuid') extractionId!: string;
  @Column('json') headings!: StoredHeading[];
  @Column('json') pageLabels!: string[];
}

@Entity('text_index_parts')
export class TextIndexPartEntity {
  @PrimaryColumn('uuid') extractionId!: string;
  /** From 0. */
  @PrimaryColumn('integer') number!: number;
  @Column('json') facts!: IndexFacts;
  /** An SQLite database. */
  @Column('bytea') words!: Buffer;
}
