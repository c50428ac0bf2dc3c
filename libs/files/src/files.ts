import { Injectable } from '@nestjs/common';
import type { Sql } from '#common';
import { ObjectsRepository } from '#storage';
import { FilesRepository } from './files.repository.ts';

@Injectable()
export class Files {
  constructor(
    private readonly files: FilesRepository,
    private readonly objects: ObjectsRepository,
  ) {}

  /**
   * Call this under the user's lock, after taking files from attachments. It deletes those that no attachment uses
   * any more, and the bytes, pictures and text that no other file has.
   */
  async deleteUnused(tx: Sql, fileIds: string[]): Promise<void> {
    if (fileIds.length > 0) await this.objects.deleteUnused(tx, await this.files.deleteUnused(tx, fileIds));
  }
}
