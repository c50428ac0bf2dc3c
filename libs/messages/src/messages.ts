import { Injectable } from '@nestjs/common';
import { Attachments, type Attachment } from '#attachments';
import { Database, isUuid, Problem, storable, toPage, type Page, type PageRequest, type Sql } from '#common';
import type { FileReport } from '#prompt';
import type { Message, NewMessage, Role } from './message.ts';

export type WithFiles<Row> = Row & { files: Attachment[] };

/** A chat's messages. Add to them only under the chat's lock, which keeps them in order. */
@Injectable()
export class Messages {
  constructor(
    private readonly database: Database,
    private readonly attachments: Attachments,
  ) {}

  /** Oldest first. */
  async list(conversationId: string, page: PageRequest): Promise<Page<WithFiles<Message>>> {
    const rows = await this.database.rows<Message>(
      `SELECT id, seq, role, text, code, report, tool_calls, created_at FROM messages
       WHERE conversation_id = $1 AND seq > $2 ORDER BY seq LIMIT $3`,
      [conversationId, page.cursor ?? 0, page.limit + 1],
    );
    return toPage(await this.withFiles(rows), page);
  }

  /** The whole chat without its texts: enough to plan a prompt. */
  async outline(conversationId: string): Promise<WithFiles<{ id: string; role: Role; textChars: number }>[]> {
    return this.withFiles(
      await this.database.rows<{ id: string; role: Role; textChars: number }>(
        'SELECT id, role, text_chars FROM messages WHERE conversation_id = $1 ORDER BY seq',
        [conversationId],
      ),
    );
  }

  async texts(ids: string[]): Promise<Map<string, string>> {
    if (ids.length === 0) return new Map();
    const rows = await this.database.rows<Pick<Message, 'id' | 'text'>>(
      'SELECT id, text FROM messages WHERE id = ANY ($1)',
      [ids],
    );
    return new Map(rows.map(({ id, text }) => [id, text]));
  }

  /** The message's place in its chat. Malformed, unknown and other chats' ids all give `not_found`. */
  async seqOf(sql: Sql, conversationId: string, id: string): Promise<number> {
    const statement = 'SELECT seq FROM messages WHERE id = $1 AND conversation_id = $2';
    const message = isUuid(id) && (await sql.first<{ seq: number }>(statement, [id, conversationId]));
    if (!message) throw new Problem('not_found', { detail: 'This chat has no such message.' });
    return message.seq;
  }

  async add(tx: Sql, conversationId: string, message: NewMessage): Promise<void> {
    const { id, role, code, toolCalls = [] } = message;
    const text = storable(message.text);
    await tx.rows(
      `INSERT INTO messages (id, conversation_id, role, text, text_chars, code, tool_calls)
       VALUES ($1, $2, $3, $4, $5, $6, $7)`,
      [id, conversationId, role, text, text.length, code, JSON.stringify(toolCalls)],
    );
  }

  async keepReport(id: string, report: FileReport[]): Promise<void> {
    await this.database.rows('UPDATE messages SET report = $2 WHERE id = $1', [id, JSON.stringify(report)]);
  }

  /** The ids of the messages that stand for a host's own, by the host's keys. */
  async ofHost(sql: Sql, conversationId: string, keys: string[]): Promise<Map<string, string>> {
    const rows = await sql.rows<{ hostKey: string; id: string }>(
      'SELECT host_key, id FROM messages WHERE conversation_id = $1 AND host_key = ANY ($2)',
      [conversationId, keys],
    );
    return new Map(rows.map(({ hostKey, id }) => [hostKey, id]));
  }

  /** Adds a message without text for each key, so that files can be sent with it. */
  async addForHost(tx: Sql, conversationId: string, keys: string[]): Promise<Map<string, string>> {
    if (keys.length === 0) return new Map();
    const rows = await tx.rows<{ hostKey: string; id: string }>(
      `INSERT INTO messages (conversation_id, role, text, text_chars, host_key)
       SELECT $1, 'user', '', 0, key FROM unnest($2::text[]) WITH ORDINALITY keys (key, place) ORDER BY place
       RETURNING host_key, id`,
      [conversationId, keys],
    );
    return new Map(rows.map(({ hostKey, id }) => [hostKey, id]));
  }

  private async withFiles<Row extends { id: string }>(rows: Row[]): Promise<WithFiles<Row>[]> {
    const files = await this.attachments.ofMessages(rows.map(({ id }) => id));
    return rows.map((row) => ({ ...row, files: files.get(row.id) ?? [] }));
  }
}
