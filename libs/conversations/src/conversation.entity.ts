import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('conversations')
export class ConversationEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column({ type: 'bigint', insert: false }) seq!: number;
  @Column('uuid') userId!: string;
  @Column('text', { nullable: true }) title!: string | null;
  /** The host's own id for the chat. */
  @Column('text', { nullable: true }) externalId!: string | null;
  /** The chat that this one was forked from, which may be gone. */
  @Column('uuid', { nullable: true }) parentId!: string | null;

  /** The user message of the running turn. That turn holds the chat until its lease expires. */
  @Column('uuid', { nullable: true }) turnId!: string | null;
  @Column('timestamptz', { nullable: true }) turnExpiresAt!: Date | null;
  @Column('boolean') turnStopped!: boolean;

  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz') activeAt!: Date;
  /** A deleted chat is hidden at once, and purged by a worker. */
  @Column('timestamptz', { nullable: true }) deletedAt!: Date | null;
}
