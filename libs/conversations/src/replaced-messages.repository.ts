import { Injectable } from '@nestjs/common';
import type { Sql } from '#common';
import { ReplacedMessagesEntity, type ReplacedMessage } from './replaced-messages.entity.ts';

@Injectable()
export class ReplacedMessagesRepository {
  async keep(tx: Sql, conversationId: string, messages: ReplacedMessage[]): Promise<void> {
    // TypeORM's types cannot follow a tool's input into the JSON column.
    await tx
      .table(ReplacedMessagesEntity)
      .upsert({ conversationId, messages: messages as object[] }, ['conversationId']);
  }

  /** Deletes the messages that are kept for the chat, and gives them. */
  async take(tx: Sql, conversationId: string): Promise<ReplacedMessage[] | undefined> {
    const statement = 'DELETE FROM replaced_messages WHERE conversation_id = $1 RETURNING messages';
    return (await tx.first<ReplacedMessagesEntity>(statement, [conversationId]))?.messages;
  }
}
