import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Any, MoreThan, MoreThanOrEqual } from 'typeorm';
import { Database, isUuid, Problem, storable, type PageRequest, type Sql } from '#common';
import type { FileReport } from '#prompt';
import { MessageEntity } from './message.entity.ts';
import type { KeptChoice, Message, NewMessage } from './message.ts';

export type MessageSummary = Pick<MessageEntity, 'id' | 'role' | 'textChars'>;

const COPIED_TO_FORKS =
  'role, text, text_chars, code, host_key, report, choice, tool_calls, stopped, usage, created_at';

/** Add messages only under their chat's lock, which keeps them in order. */
@Injectable()
export class MessagesRepository {
  constructor(private readonly database: Database) {}

  /** Oldest first, with one more than the page holds if there is one. */
  list(conversationId: string, page: PageRequest): Promise<Message[]> {
    return this.database.table(MessageEntity).find({
      where: { conversationId, seq: MoreThan(page.cursor ?? 0) },
      order: { seq: 'ASC' },
      take: page.limit + 1,
    });
  }

  summaries(conversationId: string): Promise<MessageSummary[]> {
    return this.database.table(MessageEntity).find({
      select: { id: true, role: true, textChars: true },
      where: { conversationId },
      order: { seq: 'ASC' },
    });
  }

  async texts(ids: string[]): Promise<Map<string, string>> {
    if (ids.length === 0) return new Map();
    const messages = await this.database
      .table(MessageEntity)
      .find({ select: { id: true, text: true }, where: { id: Any(ids) } });
    return new Map(messages.map(({ id, text }) => [id, text]));
  }

  /** The number that orders a message in its chat. Malformed, unknown and other chats' ids all give `not_found`. */
  async seqOf(sql: Sql, conversationId: string, id: string): Promise<number> {
    const message =
      isUuid(id) &&
      (await sql
        .table(MessageEntity)
        .findOne({ select: { id: true, seq: true }, where: { id, conversationId } }));
    if (!message) throw new Problem('not_found', { detail: 'This chat has no such message.' });
    return message.seq;
  }

  /** The ids of the message with this `seq` and of all later ones. */
  async idsFrom(tx: Sql, conversationId: string, seq: number): Promise<string[]> {
    const where = { conversationId, seq: MoreThanOrEqual(seq) };
    return (await tx.table(MessageEntity).find({ select: { id: true }, where })).map(({ id }) => id);
  }

  /** The message with this `seq` and all later ones, oldest first. */
  from(tx: Sql, conversationId: string, seq: number): Promise<MessageEntity[]> {
    return tx
      .table(MessageEntity)
      .find({ where: { conversationId, seq: MoreThanOrEqual(seq) }, order: { seq: 'ASC' } });
  }

  async add(tx: Sql, conversationId: string, { toolCalls = [], ...message }: NewMessage): Promise<void> {
    const text = storable(message.text);
    await tx
      .table(MessageEntity)
      // TypeORM's types cannot follow a tool's input into the JSON column.
      .insert({ ...message, conversationId, text, textChars: text.length, toolCalls: toolCalls as object[] });
  }

  async delete(tx: Sql, ids: string[]): Promise<void> {
    await tx.table(MessageEntity).delete({ id: Any(ids) });
  }

  async keepReport(id: string, report: FileReport[]): Promise<void> {
    await this.database.table(MessageEntity).update(id, { report });
  }

  async keepChoice(id: string, choice: KeptChoice): Promise<void> {
    await this.database.rows('UPDATE messages SET choice = $2 WHERE id = $1', [id, JSON.stringify(choice)]);
  }

  async choices(ids: string[]): Promise<Map<string, KeptChoice | null>> {
    if (ids.length === 0) return new Map();
    const messages = await this.database
      .table(MessageEntity)
      .find({ select: { id: true, choice: true }, where: { id: Any(ids) } });
    return new Map(messages.map(({ id, choice }) => [id, choice]));
  }

  /** By the host's keys. A key that has no message yet is left out. */
  async choicesOfHost(conversationId: string, keys: string[]): Promise<Map<string, KeptChoice | null>> {
    if (keys.length === 0) return new Map();
    const messages = await this.database.table(MessageEntity).find({
      select: { id: true, hostKey: true, choice: true },
      where: { conversationId, hostKey: Any(keys) },
    });
    return new Map(messages.map(({ hostKey, choice }) => [String(hostKey), choice]));
  }

  /** A warning can quote its file, so the warnings in a chat's reports go when the file is taken out. */
  async forgetWarnings(tx: Sql, conversationId: string, resourceIds: string[]): Promise<void> {
    await tx.rows(
      `UPDATE messages SET report = (
         SELECT jsonb_agg(CASE WHEN entry ->> 'resourceId' = ANY ($2) THEN entry || '{"warnings": []}' ELSE entry END ORDER BY n)
         FROM jsonb_array_elements(report) WITH ORDINALITY entries (entry, n)
       ) WHERE conversation_id = $1 AND jsonb_path_query_array(report, '$[*].resourceId') ?| $2`,
      [conversationId, resourceIds],
    );
  }

  /** The ids of the messages that stand for a host's own, by the host's keys. */
  async ofHost(sql: Sql, conversationId: string, keys: string[]): Promise<Map<string, string>> {
    const messages = await sql
      .table(MessageEntity)
      .find({ select: { id: true, hostKey: true }, where: { conversationId, hostKey: Any(keys) } });
    return new Map(messages.map(({ hostKey, id }) => [String(hostKey), id]));
  }

  /** Adds a message without text for each of a host's keys, so that files can be sent with it. */
  async addForHost(tx: Sql, conversationId: string, keys: string[]): Promise<Map<string, string>> {
    const ids = new Map(keys.map((key) => [key, randomUUID()]));
    const empty = { conversationId, role: 'user', text: '', textChars: 0 } as const;
    if (ids.size > 0)
      await tx.table(MessageEntity).insert(Array.from(ids, ([hostKey, id]) => ({ ...empty, id, hostKey })));
    return ids;
  }

  /** Copies a chat's messages up to `lastSeq`, or all of them, and gives the id of each one's copy. */
  copyToFork(
    tx: Sql,
    conversationId: string,
    lastSeq: number | null,
    forkId: string,
  ): Promise<{ id: string; copyId: string }[]> {
    return tx.rows(
      `WITH kept AS (
         SELECT id, seq, gen_random_uuid() AS copy_id FROM messages
         WHERE conversation_id = $1 AND seq <= coalesce($2, seq)
       ), copied AS (
         INSERT INTO messages (id, conversation_id, ${COPIED_TO_FORKS})
         SELECT copy_id, $3, ${COPIED_TO_FORKS} FROM kept JOIN messages USING (id) ORDER BY kept.seq
       )
       SELECT id, copy_id AS "copyId" FROM kept`,
      [conversationId, lastSeq, forkId],
    );
  }
}
