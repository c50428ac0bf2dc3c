import { Injectable } from '@nestjs/common';
import { Database, isUuid, toPage, type Page, type PageRequest, type Reach, type Sql } from '#common';
import { SELECT_STATES, selectAttachments, type Attachment, type AttachmentState } from './attachment.ts';

const SELECT = selectAttachments();

const inLiveChat = (alias: string): string =>
  `EXISTS (SELECT FROM conversations WHERE id = ${alias}.conversation_id AND deleted_at IS NULL)`;

/**
 * Matches the unsent attachments of user `$1`, without members. A user with very many files has as few unsent ones as anybody, but if
 * PostgreSQL saw the id it would expect many, and scan the whole table. The subquery keeps the id from its planner.
 */
const UNSENT_OF_USER = `a.user_id = (SELECT $1::uuid) AND a.message_id IS NULL AND a.root_id IS NULL AND ${inLiveChat('a')}`;

/** Whether the attachment is in one of the chats that the parameter lists. Null stands for any chat. */
const inListedChat = (alias: string, parameter: string): string =>
  `(${parameter}::uuid[] IS NULL OR ${alias}.conversation_id = ANY (${parameter}))`;

/** A regular expression for the text. PostgreSQL's own case folding knows only ASCII in a database with the C locale. */
function inAnyCase(text: string): string {
  const escaped = (letter: string) => `\\U${Number(letter.codePointAt(0)).toString(16).padStart(8, '0')}`;
  const cases = (letter: string) =>
    [letter, letter.toLowerCase(), letter.toUpperCase()].map(escaped).join('');
  return Array.from(text.normalize('NFC'), (letter) => `[${cases(letter)}]`).join('');
}

/** What a user holds now, as far as the limits on uploads count it. */
export interface Usage {
  chatExists: boolean;
  /** The pending and ready files that would go with the chat's next message. */
  inMessage: number;
  unsent: number;
  pending: number;
  /** This can be more than counts against the quota, as it includes deleted chats that are not purged yet. */
  storedBytes: number;
}

/** Finds attachments, each with its file. */
@Injectable()
export class AttachmentQueries {
  constructor(private readonly database: Database) {}

  /** Anybody's attachment, unless its chat is deleted. */
  async find(id: unknown): Promise<Attachment | undefined> {
    return isUuid(id)
      ? this.database.first(`${SELECT} WHERE a.id = $1 AND ${inLiveChat('a')}`, [id])
      : undefined;
  }

  /** Oldest first. With null, those of all the user's chats. */
  async unsent(
    userId: string,
    conversationIds: string[] | null,
    page: PageRequest,
  ): Promise<Page<Attachment>> {
    const attachments = await this.database.rows<Attachment>(
      `${SELECT} WHERE ${UNSENT_OF_USER} AND ${inListedChat('a', '$2')}
       AND a.seq > $3 ORDER BY a.seq LIMIT $4`,
      [userId, conversationIds, page.cursor ?? 0, page.limit + 1],
    );
    return toPage(attachments, page);
  }

  /** Sent or not, oldest first. */
  async ofChat(conversationId: string, page: PageRequest): Promise<Page<Attachment>> {
    const attachments = await this.database.rows<Attachment>(
      `${SELECT} WHERE a.conversation_id = $1 AND a.seq > $2 ORDER BY a.seq LIMIT $3`,
      [conversationId, page.cursor ?? 0, page.limit + 1],
    );
    return toPage(attachments, page);
  }

  /**
   * The latest attachment of each ready file within reach, newest first. Files with the same name and the same
   * bytes count as one, and members do not count. Case does not matter in `partOfName`.
   */
  async oneOfEachFile(reach: Reach, partOfName: string, page: PageRequest): Promise<Page<Attachment>> {
    const attachments = await this.database.rows<Attachment>(
      `${SELECT} WHERE a.user_id = $1 AND a.seq < $3 AND a.root_id IS NULL AND ${inLiveChat('a')}
         AND f.status = 'ready' AND f.object_id IS NOT NULL
         AND f.filename ~ $2 AND ${inListedChat('a', '$5')}
         AND NOT EXISTS (
           SELECT FROM files twin JOIN attachments later ON later.file_id = twin.id
           WHERE twin.object_id = f.object_id AND twin.filename = f.filename AND twin.status = 'ready'
             AND later.seq > a.seq AND later.root_id IS NULL AND ${inLiveChat('later')} AND ${inListedChat('later', '$5')}
           OFFSET 0 -- Makes PostgreSQL look up each file's twins, instead of joining the whole tables.
         )
       ORDER BY a.seq DESC LIMIT $4`,
      [
        reach.userId,
        inAnyCase(partOfName),
        page.cursor ?? Number.MAX_SAFE_INTEGER,
        page.limit + 1,
        reach.conversationIds,
      ],
    );
    return toPage(attachments, page);
  }

  /** Those of the chat that have one of the names as their `id` or `resourceId`. */
  named(conversationId: string, names: string[], sql: Sql = this.database): Promise<Attachment[]> {
    return sql.rows(
      `${SELECT} WHERE a.conversation_id = $1 AND (a.resource_id = ANY ($2) OR a.id = ANY ($3))`,
      [conversationId, names.filter((name) => /^\w+$/.test(name)), names.filter(isUuid)],
    );
  }

  /** The `resourceId` for each of these ids that is one of the user's attachments, in any chat. */
  async resourceIdsOf(userId: string, ids: string[]): Promise<Map<string, string>> {
    const attachments = await this.database.rows<Pick<Attachment, 'id' | 'resourceId'>>(
      'SELECT id, resource_id AS "resourceId" FROM attachments WHERE user_id = $1 AND id = ANY ($2)',
      [userId, ids],
    );
    return new Map(attachments.map(({ id, resourceId }) => [id, resourceId]));
  }

  /** The attachments of each message, in the order in which they were sent, without members. */
  async ofMessages(
    messageIds: string[],
    sql: Sql = this.database,
  ): Promise<Map<string | null, Attachment[]>> {
    const attachments = await sql.rows<Attachment>(
      `${SELECT} WHERE a.message_id = ANY ($1) AND a.root_id IS NULL ORDER BY a.position, a.seq`,
      [messageIds],
    );
    return Map.groupBy(attachments, ({ messageId }) => messageId);
  }

  /** The chat's sent files that can be read, oldest first. */
  sentWithContent(conversationId: string): Promise<Attachment[]> {
    return this.database.rows(
      `${SELECT} WHERE a.conversation_id = $1 AND a.message_id IS NOT NULL AND f.extraction_id IS NOT NULL ORDER BY a.seq`,
      [conversationId],
    );
  }

  /** Newest first. */
  lastSent(conversationId: string, limit: number): Promise<Attachment[]> {
    return this.database.rows(
      `${SELECT} WHERE a.conversation_id = $1 AND a.message_id IS NOT NULL ORDER BY a.seq DESC LIMIT $2`,
      [conversationId, limit],
    );
  }

  withIdempotencyKey(sql: Sql, conversationId: string, key: string): Promise<Attachment | undefined> {
    return sql.first(`${SELECT} WHERE a.conversation_id = $1 AND a.idempotency_key = $2`, [
      conversationId,
      key,
    ]);
  }

  statesOfFiles(fileIds: string[]): Promise<AttachmentState[]> {
    return this.database.rows(`${SELECT_STATES} WHERE a.file_id = ANY ($1)`, [fileIds]);
  }

  /** The states of these attachments, and of all the unsent ones of these users. */
  states(ids: string[], userIds: string[]): Promise<(AttachmentState & { sent: boolean })[]> {
    const select = `${SELECT_STATES} WHERE ${inLiveChat('a')}`;
    return this.database.rows(
      `${select} AND a.id = ANY ($1)
       UNION ${select} AND a.user_id = ANY (ARRAY(SELECT unnest($2::uuid[]))) AND a.message_id IS NULL AND a.root_id IS NULL`,
      [ids, userIds],
    );
  }

  usage(sql: Sql, userId: string, conversationId: string): Promise<Usage> {
    return sql.one(
      `SELECT EXISTS (SELECT FROM conversations WHERE id = $2 AND deleted_at IS NULL) AS "chatExists",
              count(*) FILTER (WHERE a.conversation_id = $2 AND f.status <> 'failed') AS "inMessage",
              count(*) AS unsent,
              count(*) FILTER (WHERE f.status = 'pending') AS pending,
              (SELECT stored_bytes FROM users WHERE id = $1) AS "storedBytes"
       FROM attachments a JOIN files f ON f.id = a.file_id WHERE ${UNSENT_OF_USER}`,
      [userId, conversationId],
    );
  }

  /** The size of the originals in the user's live chats, and which of the hashes are among them. */
  liveBytes(sql: Sql, userId: string, hashes: string[]): Promise<{ bytes: number; held: string[] | null }> {
    return sql.one(
      `SELECT coalesce(sum(size_bytes), 0)::bigint AS bytes, array_agg(sha256) FILTER (WHERE sha256 = ANY ($2)) AS held
       FROM objects o WHERE user_id = $1 AND EXISTS (
         SELECT FROM files f JOIN attachments a ON a.file_id = f.id WHERE f.object_id = o.id AND ${inLiveChat('a')}
       )`,
      [userId, hashes],
    );
  }
}
