import { Injectable } from '@nestjs/common';
import { InjectSettings, Metrics, Publisher } from '#common';
import { PendingFilesRepository, type Outcome, type SettledFile } from '#files';
import type { Settings } from '#settings';
import { AttachmentQueries } from './attachment-queries.repository.ts';
import { attachmentEvent } from './attachment.ts';

/** Settles pending files, and tells the chats that they are attached to. */
@Injectable()
export class FileOutcomes {
  constructor(
    private readonly pendingFiles: PendingFilesRepository,
    private readonly attachments: AttachmentQueries,
    private readonly publisher: Publisher,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  /** False when the file was settled or deleted meanwhile. */
  async settle(fileId: string, outcome: Outcome): Promise<boolean> {
    return this.announce(await this.pendingFiles.settle(fileId, outcome));
  }

  /** Fails the files that are past their deadline as `timeout`, and says whether there were any. Null is all users. */
  async failOverdue(userId: string | null): Promise<boolean> {
    const { PROCESSING_DEADLINE_S, STALE_MARGIN_S } = this.settings;
    return this.announce(await this.pendingFiles.failOverdue(userId, PROCESSING_DEADLINE_S + STALE_MARGIN_S));
  }

  async announceProgress(fileId: string, done: number, total: number): Promise<void> {
    for (const { id: attachmentId, conversationId } of await this.attachments.statesOfFiles([fileId]))
      this.publisher.publish({
        event: 'attachment.progress',
        data: { conversationId, attachmentId, done, total },
      });
  }

  private async announce(files: SettledFile[]): Promise<boolean> {
    if (files.length === 0) return false;
    for (const { error } of files) this.metrics.outcomes.inc({ code: error ?? 'ready' });
    for (const state of await this.attachments.statesOfFiles(files.map(({ id }) => id)))
      this.publisher.publish(attachmentEvent('attachment.processed', state));
    return true;
  }
}
