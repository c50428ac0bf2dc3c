import { Injectable } from '@nestjs/common';
import { Database, Problem, type Sql } from '#common';

export interface NewChunk {
  page: number | null;
  /** Orders the chunks of one page. */
  seq: number;
  text: string;
  illegible?: boolean;
}

/** Where a chunk stands in the whole text. */
export interface ChunkEntry {
  page: number | null;
  seq: number;
  chars: number;
  illegible: boolean;
}

export interface ChunkIndex {
  chunks: ChunkEntry[];
  /** The pages that still wait for OCR. */
  unreadPages: number[];
}

/** A file's whole text, kept in chunks by page, so that OCR can fill in pages one at a time. */
@Injectable()
export class TextChunks {
  constructor(private readonly database: Database) {}

  /** Chunks that are already there stay, so a job that is run again does no harm. */
  async add(readingId: string, chunks: NewChunk[], sql: Sql = this.database): Promise<void> {
    if (chunks.length === 0) return;
    // A parameter for each text: as elements of an array they would be escaped, and parsed again.
    const tuples = chunks.map(
      (_, index) => `($1, ${[2, 3, 4, 5, 6].map((at) => `$${index * 5 + at}`).join()})`,
    );
    const values = chunks.flatMap(({ page, seq, text, illegible = false }) => [
      page ?? 0,
      seq,
      text.length,
      text,
      illegible,
    ]);
    await sql.rows(
      `INSERT INTO text_chunks (reading_id, page, seq, chars, text, illegible) VALUES ${tuples.join()}
       ON CONFLICT DO NOTHING`,
      [readingId, ...values],
    );
  }

  /** Says that all of the text layer has been added, and which pages have none. */
  async finishTextLayer(tx: Sql, readingId: string, pixelPages: number[]): Promise<void> {
    await tx.rows('UPDATE readings SET all_pixel_pages = $2 WHERE id = $1', [readingId, pixelPages]);
  }

  /** Undefined until the text layer is finished. */
  async index(readingId: string): Promise<ChunkIndex | undefined> {
    const reading = await this.database.first<{ pixelPages: number[] | null; chunks: ChunkEntry[] | null }>(
      `SELECT all_pixel_pages AS pixel_pages,
              (SELECT json_agg(chunk ORDER BY page, seq) FROM (
                 SELECT nullif(page, 0) AS page, seq, chars, illegible FROM text_chunks
                 WHERE reading_id = $1 AND all_pixel_pages IS NOT NULL
               ) chunk) AS chunks
       FROM readings WHERE id = $1`,
      [readingId],
    );
    if (!reading) throw new Problem('not_found');
    if (!reading.pixelPages) return undefined;
    const chunks = reading.chunks ?? [];
    const readPages = new Set(chunks.map((chunk) => chunk.page));
    return { chunks, unreadPages: reading.pixelPages.filter((page) => !readPages.has(page)) };
  }

  /** The text of these chunks of the index, end to end. */
  async text(readingId: string, chunks: ChunkEntry[]): Promise<string> {
    const found = await this.database.rows<{ text: string }>(
      `SELECT text FROM unnest($2::integer[], $3::integer[]) WITH ORDINALITY wanted (page, seq, place)
       JOIN text_chunks USING (page, seq) WHERE reading_id = $1 ORDER BY place`,
      [readingId, chunks.map((chunk) => chunk.page ?? 0), chunks.map((chunk) => chunk.seq)],
    );
    if (found.length < chunks.length) throw new Problem('not_found');
    return found.map((chunk) => chunk.text).join('');
  }
}
