import { Injectable } from '@nestjs/common';
import { columnsOf, Database, orNotFound, storableJson, type Sql } from '#common';
import { excerptText, type Excerpt } from '#excerpt';
import { READER_VERSION, type Structure, type WholeExtraction } from '#extraction';
import type { ExtractionFacts } from '#files';
import { excerptOf, layoutOf } from './excerpt-layout.ts';
import { ExtractionEntity } from './extraction.entity.ts';

export interface StoredExtraction extends ExtractionFacts {
  id: string;
}

export interface NewExtraction
  extends Omit<ExtractionFacts, 'textChars'>, Pick<ExtractionEntity, 'objectId' | 'recipe'> {
  excerpt: Excerpt;
}

const COLUMNS = columnsOf<StoredExtraction>('e', [
  'id',
  'textChars',
  'truncated',
  'pages',
  'pixelPages',
  'transcribedPages',
  'width',
  'height',
  'frames',
  'warnings',
]);

@Injectable()
export class ExtractionsRepository {
  constructor(private readonly database: Database) {}

  find(objectId: string, recipe: string): Promise<StoredExtraction | undefined> {
    const statement = `SELECT ${COLUMNS} FROM extractions e WHERE object_id = $1 AND recipe = $2`;
    return this.database.first(statement, [objectId, recipe]);
  }

  async get(id: string): Promise<Omit<ExtractionEntity, 'text' | 'excerptLayout' | 'structure'>> {
    return orNotFound(await this.database.table(ExtractionEntity).findOneBy({ id }));
  }

  /** Where another worker was quicker with the same recipe, gives that worker's extraction. */
  keep(extraction: NewExtraction, sql: Sql = this.database): Promise<StoredExtraction> {
    const text = excerptText(extraction.excerpt);
    return sql.one(
      `INSERT INTO extractions AS e (object_id, recipe, reader_version, text, excerpt_layout, text_chars, truncated,
                                     pages, pixel_pages, transcribed_pages, width, height, frames, warnings)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
       ON CONFLICT (object_id, recipe) DO UPDATE SET recipe = $2
       RETURNING ${COLUMNS}`,
      [
        extraction.objectId,
        extraction.recipe,
        READER_VERSION,
        text,
        storableJson(layoutOf(extraction.excerpt)),
        text.length,
        extraction.truncated,
        extraction.pages,
        extraction.pixelPages,
        extraction.transcribedPages,
        extraction.width,
        extraction.height,
        extraction.frames,
        storableJson(extraction.warnings),
      ],
    );
  }

  /** Records that all of the text layer has been stored, and what was found on the way. False if it had been. */
  async finishTextLayer(
    tx: Sql,
    id: string,
    { pixelPages, warnings, structure }: WholeExtraction,
  ): Promise<boolean> {
    const changed = await tx.rows(
      `UPDATE extractions SET all_pixel_pages = $2, warnings = $3, structure = $4
       WHERE id = $1 AND all_pixel_pages IS NULL RETURNING id`,
      [id, pixelPages, storableJson(warnings), storableJson(structure)],
    );
    return changed.length > 0;
  }

  /** Null until the whole text layer is stored. */
  async structure(id: string): Promise<Structure | null> {
    const statement = 'SELECT structure FROM extractions WHERE id = $1';
    return orNotFound(await this.database.first<Pick<ExtractionEntity, 'structure'>>(statement, [id]))
      .structure;
  }

  async excerpt(id: string): Promise<Excerpt> {
    return orNotFound((await this.excerpts(new Map([[id, null]]))).get(id));
  }

  /**
   * In one query, enough of each extraction's excerpt to fill its budget, or all of it for null. A workbook's sheets
   * share their budget, so its excerpt always comes whole.
   */
  async excerpts(budgets: Map<string, number | null>): Promise<Map<string, Excerpt>> {
    if (budgets.size === 0) return new Map();
    const found = await this.database.rows<Pick<ExtractionEntity, 'id' | 'excerptLayout' | 'text'>>(
      `SELECT id, excerpt_layout AS "excerptLayout",
              CASE WHEN budget IS NULL OR excerpt_layout ->> 'unit' = 'rows' THEN text
                   ELSE substr(text, 1, budget + 1) END AS text
       FROM unnest($1::uuid[], $2::integer[]) wanted (id, budget) JOIN extractions USING (id)`,
      [[...budgets.keys()], [...budgets.values()]],
    );
    return new Map(found.map(({ id, excerptLayout, text }) => [id, excerptOf(excerptLayout, text)]));
  }
}
