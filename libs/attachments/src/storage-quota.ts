import { Injectable } from '@nestjs/common';
import { InjectSettings, type Sql } from '#common';
import { mebibytes, type Settings } from '#settings';
import { AttachmentQueries } from './attachment-queries.repository.ts';

interface Content {
  sha256: string;
  sizeBytes: number;
}

/** `USER_STORAGE_MB`. An answer stays true only under the user's lock. */
@Injectable()
export class StorageQuota {
  constructor(
    private readonly attachments: AttachmentQueries,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  /**
   * Bytes that the user already holds take no more storage, so they are accepted even over the quota. A caller that
   * knows the user's `storedBytes` spares most users the exact count.
   */
  async allows(sql: Sql, userId: string, contents: Content[], storedBytes = Infinity): Promise<boolean> {
    const quota = mebibytes(this.settings.USER_STORAGE_MB);
    if (contents.length === 0 || storedBytes + totalBytes(contents) <= quota) return true;
    const hashes = contents.map(({ sha256 }) => sha256);
    const { bytes, held } = await this.attachments.liveBytes(sql, userId, hashes);
    const heldHashes = new Set(held);
    const added = totalBytes(contents.filter(({ sha256 }) => !heldHashes.has(sha256)));
    return added === 0 || bytes + added <= quota;
  }
}

function totalBytes(contents: Content[]): number {
  return contents.reduce((total, { sizeBytes }) => total + sizeBytes, 0);
}
