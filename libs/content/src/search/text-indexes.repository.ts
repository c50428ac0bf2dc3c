import { Injectable } from '@nestjs/common';
import { Database, orNotFound, storableJson } from '#common';
import type { IndexFacts } from '#ranking';
import { TextIndexEntity, TextIndexPartEntity } from './text-index.entity.ts';

@Injectable()
export class TextIndexesRepository {
  constructor(private readonly database: Database) {}

  /** Undefined until all of its parts are stored. */
  async find(extractionId: string): Promise<TextIndexEntity | undefined> {
    return (await this.database.table(TextIndexEntity).findOneBy({ extractionId })) ?? undefined;
  }

  async facts(extractionId: string): Promise<IndexFacts[]> {
    const parts = await this.database.table(TextIndexPartEntity).find({
      select: { extractionId: true, number: true, facts: true },
      where: { extractionId },
      order: { number: 'ASC' },
    });
    return parts.map(({ facts }) => facts);
  }

  async words(extractionId: string, number: number): Promise<Uint8Array> {
    const statement = 'SELECT words FROM text_index_parts WHERE extraction_id = $1 AND number = $2';
    return orNotFound(await this.database.first<{ words: Buffer }>(statement, [extractionId, number])).words;
  }

  /** The same text always gives the same parts, so a job that is run again does no harm. */
  async addPart(
    extractionId: string,
    number: number,
    { passages, abbreviations, first }: IndexFacts,
    words: Uint8Array,
  ): Promise<void> {
    await this.database.rows(
      `INSERT INTO text_index_parts (extraction_id, number, facts, words) VALUES ($1, $2, $3, $4)
       ON CONFLICT DO NOTHING`,
      [extractionId, number, storableJson({ passages, abbreviations, first }), words],
    );
  }

  async finish(
    extractionId: string,
    { headings, pageLabels }: Pick<TextIndexEntity, 'headings' | 'pageLabels'>,
  ): Promise<void> {
    await this.database.rows(
      `INSERT INTO text_indexes (extraction_id, headings, page_labels) VALUES ($1, $2, $3)
       ON CONFLICT DO NOTHING`,
      [extractionId, storableJson(headings), storableJson(pageLabels)],
    );
  }
}
