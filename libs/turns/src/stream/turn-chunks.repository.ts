import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { Database, type Sql } from '#common';
import type { Turn } from '#conversations';
import type { Chunk } from './chunks.ts';
import { TurnChunksEntity } from './turn-chunks.entity.ts';

/** Followers look for more at least once a second, so they have all read a stream's end long before this. */
const KEPT_AFTER_END = "interval '10 seconds'";

/** The streams of running turns. */
@Injectable()
export class TurnChunksRepository {
  constructor(private readonly database: Database) {}

  /** `upTo` is how many chunks the stream has with these. */
  async save(
    { id, conversationId }: Turn,
    chunks: Chunk[],
    upTo: number,
    sql: Sql = this.database,
  ): Promise<void> {
    await sql.rows(
      'INSERT INTO turn_chunks (turn_id, conversation_id, up_to, chunks) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING',
      [id, conversationId, upTo, JSON.stringify(chunks)],
    );
  }

  /** The stream without its first `skipped` chunks. */
  async read({ id }: Turn, skipped = 0): Promise<Chunk[]> {
    const batches = await this.database
      .table(TurnChunksEntity)
      .find({ where: { turnId: id, upTo: MoreThan(skipped) }, order: { upTo: 'ASC' } });
    return batches.flatMap(({ chunks, upTo }, index) => {
      const newChunks = upTo - (batches[index - 1]?.upTo ?? skipped);
      return chunks.slice(-newChunks) as Chunk[];
    });
  }

  async deleteEnded(): Promise<void> {
    await this.database.rows(
      `DELETE FROM turn_chunks WHERE turn_id IN (
         SELECT turn_id FROM turn_chunks t
         WHERE NOT EXISTS (SELECT FROM conversations WHERE id = t.conversation_id AND turn_id = t.turn_id)
         GROUP BY turn_id HAVING max(created_at) < now() - ${KEPT_AFTER_END}
       )`,
    );
  }
}
