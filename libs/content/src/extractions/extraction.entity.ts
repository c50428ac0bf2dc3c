import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Structure, Warning } from '#extraction';
import type { ExtractionFacts } from '#files';
import type { ExcerptLayout } from './excerpt-layout.ts';

/**
 * What reading an object gave: the start of its text, up to the budget, and facts about it. A file keeps the
 * extraction with which it became ready, so a better reader never changes a chat's history.
 */
@Entity('extractions')
export class ExtractionEntity implements ExtractionFacts {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') objectId!: string;
  /** All that decided the result, such as the format and the budget. Null if it is never reused, as a description. */
  @Column('text', { nullable: true }) recipe!: string | null;
  @Column('integer') readerVersion!: number;

  /** The excerpt's text. */
  @Column('text', { select: false }) text!: string;
  @Column('json', { select: false }) excerptLayout!: ExcerptLayout;

  @Column('integer') textChars!: number;
  @Column('boolean') truncated!: boolean;
  @Column('integer', { nullable: true }) pages!: number | null;
  @Column('integer', { array: true }) pixelPages!: number[];
  @Column('integer', { array: true }) transcribedPages!: number[];
  @Column('integer', { nullable: true }) width!: number | null;
  @Column('integer', { nullable: true }) height!: number | null;
  @Column('integer', { nullable: true }) frames!: number | null;
  @Column('jsonb') warnings!: Warning[];

  /** The pages of the whole file that have no text layer. Null until the whole text layer is stored. */
  @Column('integer', { array: true, nullable: true }) allPixelPages!: number[] | null;
  /** Null until the whole text layer is stored, and for one that reader version 1 stored. */
  @Column('jsonb', { nullable: true, select: false }) structure!: Structure | null;
}
