import { Injectable } from '@nestjs/common';
import { Database, Problem, type Sql } from '#common';
import { excerptText, type Excerpt } from '#excerpt';
import { excerptOf, outlineOf, type Outline } from './outline.ts';

/** What is known of a file once it has been read up to the budget. */
export interface ReadingFacts {
  textChars: number;
  truncated: boolean;
  pages: number | null;
  /** The pages passed within the budget that have no text layer. For a picture, each of its pages. */
  pixelPages: number[];
  /** Those of the pixel pages whose description or OCR is in the excerpt. */
  standInPages: number[];
  width: number | null;
  height: number | null;
  frames: number | null;
}

export interface Reading extends ReadingFacts {
  id: string;
}

export interface NewReading extends Omit<ReadingFacts, 'textChars'> {
  objectId: string;
  /** Readings of one object with the same recipe are the same. Null for one that must not be reused. */
  recipe: string | null;
  excerpt: Excerpt;
}

const COLUMNS = 'id, text_chars, truncated, pages, pixel_pages, stand_in_pages, width, height, frames';

/** The part of a file's text that can go with a message. A row pins one, so its history never changes. */
@Injectable()
export class Readings {
  constructor(private readonly database: Database) {}

  find(objectId: string, recipe: string): Promise<Reading | undefined> {
    return this.database.first(`SELECT ${COLUMNS} FROM readings WHERE object_id = $1 AND recipe = $2`, [
      objectId,
      recipe,
    ]);
  }

  /** Where another worker was quicker with the same recipe, gives that one's reading. */
  keep(reading: NewReading, sql: Sql = this.database): Promise<Reading> {
    const text = excerptText(reading.excerpt);
    return sql.one(
      `INSERT INTO readings (object_id, recipe, text, outline, text_chars, truncated, pages, pixel_pages,
                             stand_in_pages, width, height, frames)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
       ON CONFLICT (object_id, recipe) DO UPDATE SET recipe = $2
       RETURNING ${COLUMNS}`,
      [
        reading.objectId,
        reading.recipe,
        text,
        JSON.stringify(outlineOf(reading.excerpt)),
        text.length,
        reading.truncated,
        reading.pages,
        reading.pixelPages,
        reading.standInPages,
        reading.width,
        reading.height,
        reading.frames,
      ],
    );
  }

  async excerpt(readingId: string): Promise<Excerpt> {
    const excerpt = (await this.excerpts(new Map([[readingId, null]]))).get(readingId);
    if (!excerpt) throw new Problem('not_found');
    return excerpt;
  }

  /**
   * In one query, enough of each reading to fill the room given for it; all of it for null. A workbook's sheets
   * share their room, so its excerpt comes whole.
   */
  async excerpts(rooms: Map<string, number | null>): Promise<Map<string, Excerpt>> {
    if (rooms.size === 0) return new Map();
    const readings = await this.database.rows<{ id: string; outline: Outline; text: string }>(
      `SELECT id, outline,
              CASE WHEN room IS NULL OR outline ->> 'unit' = 'rows' THEN text ELSE substr(text, 1, room + 1) END AS text
       FROM unnest($1::uuid[], $2::integer[]) wanted (id, room) JOIN readings USING (id)`,
      [[...rooms.keys()], [...rooms.values()]],
    );
    return new Map(readings.map(({ id, outline, text }) => [id, excerptOf(outline, text)]));
  }
}
