import { Injectable } from '@nestjs/common';
import { Database, type Sql } from '#common';
import { FileEntity } from './file.entity.ts';
import {
  DESCRIPTION_PROPERTIES,
  JOIN_EXTRACTION,
  USER_FILE_COLUMNS,
  type FileDescription,
  type UserFile,
} from './user-file.ts';

const READY_PROPERTIES = [
  'id',
  'extractionId',
  'filename',
  'kind',
  'format',
  'mimeType',
  'encoding',
  'encodingGuessed',
  'sizeBytes',
  'contentSha256',
  'objectId',
] as const;
type ReadyDescription = Pick<FileEntity, (typeof READY_PROPERTIES)[number]>;

/** Add and delete files only under their user's lock. */
@Injectable()
export class FilesRepository {
  constructor(private readonly database: Database) {}

  /** A link is ready at once, and any other file is pending. The caller picks the id, so that it need not wait. */
  async insert(tx: Sql, id: string, userId: string, description: FileDescription): Promise<void> {
    const status = description.kind === 'link' ? 'ready' : 'pending';
    await tx.rows(
      `INSERT INTO files (id, user_id, status, filename, kind, format, mime_type, encoding, encoding_guessed,
                          size_bytes, content_sha256, uri, object_id)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`,
      [id, userId, status, ...DESCRIPTION_PROPERTIES.map((property) => description[property])],
    );
  }

  /** For the members of a mail or a zip, which have been read already. */
  async insertReady(tx: Sql, userId: string, files: ReadyDescription[]): Promise<void> {
    await tx.rows(
      `INSERT INTO files (user_id, status, id, extraction_id, filename, kind, format, mime_type, encoding,
                          encoding_guessed, size_bytes, content_sha256, object_id)
       SELECT $1, 'ready', * FROM unnest($2::uuid[], $3::uuid[], $4::text[], $5::text[], $6::text[], $7::text[],
                                         $8::text[], $9::boolean[], $10::bigint[], $11::text[], $12::uuid[])`,
      [userId, ...READY_PROPERTIES.map((property) => files.map((file) => file[property]))],
    );
  }

  /** Only for a member whose container is still pending, so that no prompt has had its text yet. */
  async replaceExtraction(id: string, extractionId: string): Promise<void> {
    await this.database.table(FileEntity).update(id, { extractionId, changes: () => 'changes + 1' });
  }

  /** Any of the files that share an extraction: they all have the same bytes, format and encoding. */
  withExtraction(extractionId: string): Promise<UserFile | undefined> {
    return this.database.first(
      `SELECT ${USER_FILE_COLUMNS} FROM files f ${JOIN_EXTRACTION} WHERE f.extraction_id = $1 LIMIT 1`,
      [extractionId],
    );
  }

  /** Call this when an extraction's facts change, so that its attachments get a new version. */
  async noteChangeOfExtraction(tx: Sql, extractionId: string): Promise<void> {
    await tx.table(FileEntity).increment({ extractionId }, 'changes', 1);
  }

  /** Deletes those that no attachment uses, and gives the ids of their objects. */
  async deleteUnused(tx: Sql, ids: string[]): Promise<string[]> {
    const deleted = await tx.rows<Pick<FileEntity, 'objectId'>>(
      `DELETE FROM files f WHERE id = ANY ($1) AND NOT EXISTS (SELECT FROM attachments WHERE file_id = f.id)
       RETURNING object_id AS "objectId"`,
      [ids],
    );
    return deleted.flatMap(({ objectId }) => objectId ?? []);
  }
}
