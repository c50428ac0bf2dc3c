import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { MessageEntity } from './message.entity.ts';

export interface ReplacedMessage {
  message: MessageEntity;
  attachmentIds: string[];
}

/** The messages that a running regenerate has replaced. They come back if it ends without an answer. */
@Entity('replaced_messages')
export class ReplacedMessagesEntity {
  @PrimaryColumn('uuid') conversationId!: string;
  @Column('json') messages!: ReplacedMessage[];
}
