import { Injectable } from '@nestjs/common';
import { Database, orNotFound, Problem, type Sql } from '#common';
import { TextChunkEntity } from './text-chunk.entity.ts';
import { TextView, type ChunkEntry, type ChunkIndex } from './text-view.ts';

/** A statement takes at most 65,535 parameters, and each chunk needs six. */
const CHUNKS_PER_INSERT = 1000;

export interface NewChunk {
  page: number | null;
  /** Orders the chunks of one page. */
  seq: number;
  text: string;
  illegible?: boolean;
}

/** A file's whole text is kept in chunks by page, so that OCR can fill in pages one at a time. */
@Injectable()
export class TextChunksRepository {
  constructor(private readonly database: Database) {}

  /** Chunks that are already there stay, so a job that is run again does no harm. */
  async add(extractionId: string, chunks: NewChunk[], sql: Sql = this.database): Promise<void> {
    for (let from = 0; from < chunks.length; from += CHUNKS_PER_INSERT) {
      const values = chunks
        .slice(from, from + CHUNKS_PER_INSERT)
        .map(({ page, seq, text, illegible = false }) => ({
          ...{ extractionId, seq, text, illegible },
          page: page ?? 0,
          chars: text.length,
        }));
      await sql
        .table(TextChunkEntity)
        .createQueryBuilder()
        .insert()
        .values(values)
        .orIgnore()
        .updateEntity(false)
        .execute();
    }
  }

  /** Undefined until the whole text layer is stored. */
  async index(extractionId: string): Promise<ChunkIndex | undefined> {
    const extraction = orNotFound(
      await this.database.first<{ pixelPages: number[] | null; chunks: ChunkEntry[] | null }>(
        `SELECT all_pixel_pages AS "pixelPages",
                (SELECT json_agg(chunk ORDER BY page, seq) FROM (
                   SELECT nullif(page, 0) AS page, seq, chars, illegible FROM text_chunks
                   WHERE extraction_id = $1 AND all_pixel_pages IS NOT NULL
                 ) chunk) AS chunks
         FROM extractions WHERE id = $1`,
        [extractionId],
      ),
    );
    if (!extraction.pixelPages) return undefined;
    const chunks = extraction.chunks ?? [];
    const readPages = new Set(chunks.map((chunk) => chunk.page));
    return { chunks, unreadPages: extraction.pixelPages.filter((page) => !readPages.has(page)) };
  }

  /** Undefined until the whole text layer is stored. */
  async view(extractionId: string): Promise<TextView | undefined> {
    const index = await this.index(extractionId);
    return index && new TextView(index, (chunks) => this.texts(extractionId, chunks));
  }

  private async texts(extractionId: string, chunks: ChunkEntry[]): Promise<string[]> {
    const found = await this.database.rows<Pick<TextChunkEntity, 'text'>>(
      `SELECT text FROM unnest($2::integer[], $3::integer[]) WITH ORDINALITY wanted (page, seq, position)
       JOIN text_chunks USING (page, seq) WHERE extraction_id = $1 ORDER BY position`,
      [extractionId, chunks.map((chunk) => chunk.page ?? 0), chunks.map((chunk) => chunk.seq)],
    );
    if (found.length < chunks.length) throw new Problem('not_found');
    return found.map((chunk) => chunk.text);
  }
}
