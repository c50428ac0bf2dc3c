import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import { Database } from '#common';
import { PictureTextEntity } from './picture-text.entity.ts';

@Injectable()
export class PictureTextsRepository {
  constructor(private readonly database: Database) {}

  /** In the order of the pictures. */
  async of(extractionIds: string[]): Promise<PictureTextEntity[]> {
    if (extractionIds.length === 0) return [];
    return this.database
      .table(PictureTextEntity)
      .find({ where: { extractionId: Any(extractionIds) }, order: { picture: 'ASC' } });
  }

  async add(extractionId: string, picture: number, text: string): Promise<void> {
    await this.database.rows(
      'INSERT INTO picture_texts (extraction_id, picture, text) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING',
      [extractionId, picture, text],
    );
  }
}
