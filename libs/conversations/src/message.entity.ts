import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { FileReport } from '#prompt';
import type { KeptChoice, NoticeCode, Role, ToolCall, Usage } from './message.ts';

@Entity('messages')
export class MessageEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column({ type: 'bigint', insert: false }) seq!: number;
  @Column('uuid') conversationId!: string;
  @Column('text') role!: Role;
  @Column('text') text!: string;
  /** The text's length in UTF-16 units, so that a prompt can be planned without loading the text. */
  @Column('integer') textChars!: number;
  @Column('text', { nullable: true }) code!: NoticeCode | null;
  /** The host's own key, for a message that the host keeps itself. */
  @Column('text', { nullable: true }) hostKey!: string | null;
  @Column('jsonb', { nullable: true }) report!: FileReport[] | null;
  @Column('jsonb', { nullable: true, select: false }) choice!: KeptChoice | null;
  @Column('json') toolCalls!: ToolCall[];
  @Column('boolean') stopped!: boolean;
  @Column('jsonb', { nullable: true }) usage!: Usage | null;
  @Column('timestamptz') createdAt!: Date;
}
