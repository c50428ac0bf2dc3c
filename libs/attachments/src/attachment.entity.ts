import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** Ties a file to a chat, and to a message once it is sent. */
@Entity('attachments')
export class AttachmentEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column({ type: 'bigint', insert: false }) seq!: number;
  @Column('uuid') userId!: string;
  @Column('uuid') conversationId!: string;
  @Column('uuid') fileId!: string;
  /** For a member: the attachment of the mail or zip that it lies in. */
  @Column('uuid', { nullable: true }) parentId!: string | null;
  /** For a member: the attachment of the outermost container, which is the one that the user added. */
  @Column('uuid', { nullable: true }) rootId!: string | null;
  @Column('uuid', { nullable: true }) messageId!: string | null;
  /** Its order among the files of its message. */
  @Column('integer', { nullable: true }) position!: number | null;
  /** The short name by which the model knows it. A fork keeps it. */
  @Column('text') resourceId!: string;
  @Column('text', { nullable: true }) idempotencyKey!: string | null;
  /** Whether the user took it out of the chat after sending it. Its file is then only a name. */
  @Column('boolean') removed!: boolean;
  /** The version that clients see is this plus the file's `changes`, so that it grows when either changes. */
  @Column('integer') ownVersion!: number;
  @Column('timestamptz') createdAt!: Date;
}
