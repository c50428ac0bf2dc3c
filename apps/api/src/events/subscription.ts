import type { Attachment } from '#attachments';
import type { ChatEvent } from '#events';
import type { Caller } from '#sessions';
import { presentAttachment } from '../attachments/attachment.dto.ts';

export type Send = (event: string, data: object) => void;

/** What one socket hears of one chat. */
export class Subscription {
  /** The rows that this listener believes to be pending. */
  readonly pendingIds = new Set<string>();
  /** What ends with it. */
  readonly resources = new DisposableStack();
  private heldBack: ChatEvent[] | undefined = [];
  private snapshots: Promise<unknown> = Promise.resolve();

  constructor(
    readonly caller: Caller,
    readonly conversationId: string,
    private readonly send: Send,
  ) {}

  /** Events wait while the rows are read, so that none is overtaken by an older state of its row. */
  sendSnapshot(readRows: () => Promise<Attachment[]>): Promise<void> {
    const sent = this.snapshots.then(async () => {
      const heldBack = (this.heldBack ??= []);
      const rows = await readRows();
      if (this.resources.disposed) return;
      this.send('subscribed', {
        conversationId: this.conversationId,
        attachments: rows.map(presentAttachment),
      });
      this.pendingIds.clear();
      for (const row of rows) if (row.status === 'pending') this.pendingIds.add(row.id);
      this.heldBack = undefined;
      for (const event of heldBack) this.deliver(event);
    });
    this.snapshots = sent.catch(() => undefined);
    return sent;
  }

  deliver(chatEvent: ChatEvent): void {
    if (this.heldBack) {
      this.heldBack.push(chatEvent);
      return;
    }
    const { event, data } = chatEvent;
    if ('status' in data && data.status === 'pending') this.pendingIds.add(data.attachmentId);
    else if ('attachmentId' in data && event !== 'attachment.progress')
      this.pendingIds.delete(data.attachmentId);
    this.send(event, data);
  }
}
