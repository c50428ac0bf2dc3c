import { hasCode, isPassing } from '../error.ts';
import type { Attachment } from '../types.ts';
import type { ChatWatch } from './chat-watch.ts';

const RETRY_MS = 2000;

/**
 * The files that the user has removed from a tray, until the server has discarded them. An upload can reach the
 * server although it was cancelled or its answer was lost, so its key is kept for an attachment that may still appear.
 */
export class Discards {
  private readonly requested = new Set<string>();

  /** `removed` holds the ids of attachments, and the keys of uploads. */
  constructor(
    readonly removed: Set<string>,
    private readonly onChange: () => void,
  ) {}

  includes({ id, idempotencyKey }: Attachment): boolean {
    return this.removed.has(id) || (idempotencyKey !== null && this.removed.has(idempotencyKey));
  }

  /** Asks the server to discard every removed attachment that it still has. An outage only puts that off. */
  async carryOut(watch: ChatWatch): Promise<void> {
    const { rows: attachments, connection } = watch.getState();
    if (connection === 'ended') return;
    const due = attachments.filter(
      (attachment) => this.includes(attachment) && !this.requested.has(attachment.id),
    );
    await Promise.all(due.map((attachment) => this.discard(watch, attachment)));
  }

  private async discard(watch: ChatWatch, { id, idempotencyKey }: Attachment): Promise<void> {
    const allowAgain = () => {
      this.requested.delete(id);
      this.onChange();
    };
    this.requested.add(id);
    try {
      await watch.client.discardAttachment(id);
    } catch (error) {
      if (isPassing(error)) {
        setTimeout(allowAgain, RETRY_MS);
        return;
      }
      if (!hasCode(error, 'not_found')) {
        // The server keeps the file, so the user has to see it again.
        for (const name of [id, idempotencyKey ?? id]) this.removed.delete(name);
        allowAgain();
        throw error;
      }
    }
    this.removed.delete(id);
    watch.forget(id);
  }
}
