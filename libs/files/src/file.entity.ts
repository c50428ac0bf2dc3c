import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Stage } from '#common';
import type { Format, Kind } from '#extraction';

export const FAILURES = [
  'unreadable',
  'password_protected',
  'too_large',
  'quota_exceeded',
  'no_vision_model',
  'model_error',
  'timeout',
  'crashed',
] as const;
export type Failure = (typeof FAILURES)[number];

export type Status = 'pending' | 'ready' | 'failed';

/**
 * A user's file. Attachments in several chats may share it, so a ready file never changes its text: processing an
 * attachment again gives that attachment a new file. A link is a file without bytes.
 */
@Entity('files')
export class FileEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column({ type: 'bigint', insert: false }) seq!: number;
  @Column('uuid') userId!: string;

  @Column('text') filename!: string;
  @Column('text') kind!: Kind | 'link';
  @Column('text', { nullable: true }) format!: Format | null;
  @Column('text', { nullable: true }) mimeType!: string | null;
  @Column('text', { nullable: true }) encoding!: string | null;
  @Column('boolean') encodingGuessed!: boolean;
  @Column('bigint', { nullable: true }) sizeBytes!: number | null;
  @Column('text', { nullable: true }) contentSha256!: string | null;
  @Column('text', { nullable: true }) uri!: string | null;
  @Column('uuid', { nullable: true }) objectId!: string | null;

  @Column('text') status!: Status;
  @Column('text', { nullable: true }) error!: Failure | null;
  /** A sentence for the user that names the limit which the file passed. */
  @Column('text', { nullable: true }) errorDetail!: string | null;
  @Column('uuid', { nullable: true }) extractionId!: string | null;
  /** How often its state has changed. This counts towards the `version` of each of its attachments. */
  @Column('integer') changes!: number;

  /** The job that a pending file waits for. */
  @Column('text') stage!: Stage;
  @Column('integer') attempts!: number;
  @Column('timestamptz') queuedAt!: Date;
  /** When a worker began the present attempt, or last got on with a container's members. */
  @Column('timestamptz', { nullable: true }) takenAt!: Date | null;
}
