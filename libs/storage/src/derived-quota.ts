import { Injectable } from '@nestjs/common';
import { InjectSettings, Problem } from '#common';
import { mebibytes, type Settings } from '#settings';
import { ObjectsRepository } from './objects.repository.ts';

/**
 * A small file can hold far more text and tables than its size suggests. What is made from a user's files may take
 * as much storage as their originals may, and is counted apart from those.
 */
@Injectable()
export class DerivedQuota {
  constructor(
    private readonly objects: ObjectsRepository,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  /** Call this before making something. What has been begun is finished, so the quota can be passed by that much. */
  async require(userId: string): Promise<void> {
    if ((await this.objects.derivedBytesOf(userId)) >= mebibytes(this.settings.USER_STORAGE_MB))
      throw new Problem('quota_exceeded');
  }
}
