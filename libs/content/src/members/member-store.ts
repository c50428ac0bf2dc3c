import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { MembersRepository, StorageQuota } from '#attachments';
import { Database, isProblem, type Sql } from '#common';
import type { Member } from '#extraction';
import { Files, FilesRepository, PendingFilesRepository, type TakenFile } from '#files';
import { UsersRepository } from '#sessions';
import { Blobs, ObjectsRepository, type Blob } from '#storage';
import { ExtractionsRepository, type StoredExtraction } from '../extractions/extractions.repository.ts';
import { Extractor, newExtraction } from '../extractions/extractor.ts';
import { FileFailure } from '../failure.ts';

/** A member up to this size is kept in PostgreSQL. A request to storage for each file of a source tree takes too long. */
const MOST_INLINE_BYTES = 32 * 1024;
const STORED_AT_ONCE = 8;

export interface StoredMember extends Omit<Member, 'extraction'> {
  fileId: string;
  objectId: string;
  extraction: StoredExtraction;
}

/** Records all of a container's members or none, so that a worker may die at any moment. */
@Injectable()
export class MemberStore {
  constructor(
    private readonly database: Database,
    private readonly users: UsersRepository,
    private readonly quota: StorageQuota,
    private readonly blobs: Blobs,
    private readonly objects: ObjectsRepository,
    private readonly extractor: Extractor,
    private readonly extractions: ExtractionsRepository,
    private readonly files: Files,
    private readonly fileRecords: FilesRepository,
    private readonly pendingFiles: PendingFilesRepository,
    private readonly members: MembersRepository,
  ) {}

  /** They replace those of an earlier attempt. Gives nothing if the container is no longer pending. */
  async keep(container: TakenFile, members: Member[]): Promise<StoredMember[]> {
    if (members.length === 0) return [];
    const contents = [...new Map(members.map((member) => [member.sha256, member])).values()];
    const stored: Blob[] = [];
    let keptKeys: (string | null)[] = [];
    try {
      await this.requireQuota(this.database, container, contents);
      const small = await this.storeBytes(container, contents, stored);
      const kept = await this.database.transaction(async (tx) => {
        await this.users.lock(tx, container.userId);
        const rootIds = await this.members.lockOfFile(tx, container.id);
        if (!(await this.pendingFiles.noteProgress(container.id, tx))) return { members: [], keys: [] };
        await this.requireQuota(tx, container, contents);
        const [objects] = await Promise.all([
          Promise.all(stored.map((blob) => this.objects.record(tx, container.userId, blob))),
          this.objects.recordInline(tx, container.userId, small),
        ]);
        return {
          members: await this.record(tx, container, rootIds, members),
          keys: objects.map(({ key }) => key),
        };
      });
      keptKeys = kept.keys;
      return kept.members;
    } catch (error) {
      // If the connection was lost, the commit may have gone through. The sweep will know.
      if (isProblem(error, 'unavailable')) keptKeys = stored.map(({ key }) => key);
      throw error;
    } finally {
      const unused = stored.filter(({ key }) => !keptKeys.includes(key));
      await pLimit(STORED_AT_ONCE).map(unused, (blob) => this.blobs.abandon(blob));
    }
  }

  private async requireQuota(sql: Sql, { userId }: TakenFile, contents: Member[]): Promise<void> {
    if (!(await this.quota.allows(sql, userId, contents))) throw new FileFailure('quota_exceeded');
  }

  /** Puts the large contents that the user lacks into storage, noting each in `stored`, and gives the small ones. */
  private async storeBytes({ id, userId }: TakenFile, contents: Member[], stored: Blob[]) {
    const limit = pLimit(STORED_AT_ONCE);
    const large = contents.filter(({ sizeBytes }) => sizeBytes > MOST_INLINE_BYTES);
    const known = await this.objects.find(
      this.database,
      userId,
      large.map(({ sha256 }) => sha256),
    );
    const puts = large
      .filter(({ sha256 }) => !known.has(sha256))
      .map((member) =>
        limit(async () => {
          const count = stored.push(await this.blobs.putFile(member.path, member));
          if (count % STORED_AT_ONCE === 0) await this.pendingFiles.noteProgress(id);
        }),
      );
    // All have ended before an error is passed on, so that `stored` is complete.
    await Promise.allSettled(puts);
    await Promise.all(puts);
    const small = contents.filter(({ sizeBytes }) => sizeBytes <= MOST_INLINE_BYTES);
    return limit.map(small, async ({ sha256, path }) => ({ sha256, bytes: await readFile(path) }));
  }

  private async record(
    tx: Sql,
    { userId }: TakenFile,
    rootIds: string[],
    members: Member[],
  ): Promise<StoredMember[]> {
    const objectIds = await this.objects.find(
      tx,
      userId,
      members.map(({ sha256 }) => sha256),
    );
    const placed = members.map((member) => {
      const objectId = objectIds.get(member.sha256);
      if (!objectId)
        throw new Error('A purge deleted bytes that were to be reused. The next attempt stores them.');
      return { ...member, objectId, fileId: randomUUID() };
    });
    const kept = await Promise.all(
      placed.map(async (member) => {
        // Which members of a container could be read may differ next time, so such an extraction is never reused.
        const recipe = member.warnings.some(({ code }) => code === 'not_read')
          ? null
          : this.extractor.recipe(member);
        const made = newExtraction(member.objectId, recipe, member.extraction, member.warnings);
        return { ...member, extraction: await this.extractions.keep(made, tx) };
      }),
    );
    await this.fileRecords.insertReady(
      tx,
      userId,
      kept.map((member) => ({
        ...member,
        id: member.fileId,
        contentSha256: member.sha256,
        extractionId: member.extraction.id,
      })),
    );
    const earlier = await this.members.delete(tx, rootIds);
    const tree = kept.map(({ fileId, parentPosition }) => ({
      fileId,
      parentFileId: parentPosition === null ? null : (kept[parentPosition]?.fileId ?? null),
    }));
    for (const rootId of rootIds) await this.members.add(tx, rootId, tree);
    await this.files.deleteUnused(
      tx,
      earlier.map(({ fileId }) => fileId),
    );
    return kept;
  }
}
