import type { Attachment } from '#attachments';
import type { ChatEvent } from '#common';
import type { Status } from '#files';
import type { Caller } from '#sessions';
import { presentAttachment } from '../attachments/attachment.dto.ts';

export type Send = (event: string, data: object) => void;

/** What one socket hears of one chat. */
export class Subscription {
  /** What this listener was last told of each attachment that it believes to be unsent. */
  readonly told = new Map<string, { status: Status; version: number }>();
  /** What ends with it. */
  readonly resources = new DisposableStack();
  private heldBack: ChatEvent[] | undefined = [];
  private snapshots: Promise<unknown> = Promise.resolve();

  constructor(
    readonly caller: Caller,
    readonly conversationId: string,
    private readonly send: Send,
  ) {}

  /** Events wait while the attachments are read, so that none is overtaken by an older state of its attachment. */
  sendSnapshot(readAttachments: () => Promise<Attachment[]>): Promise<void> {
    const sent = this.snapshots.then(async () => {
      const heldBack = (this.heldBack ??= []);
      const attachments = await readAttachments();
      if (this.resources.disposed) return;
      this.send('subscribed', {
        conversationId: this.conversationId,
        attachments: attachments.map(presentAttachment),
      });
      this.told.clear();
      for (const { id, status, version } of attachments) this.told.set(id, { status, version });
      this.heldBack = undefined;
      for (const event of heldBack) this.deliver(event);
    });
    this.snapshots = sent.catch(() => undefined);
    return sent;
  }

  deliver(chatEvent: ChatEvent): void {
    if (this.resources.disposed) return;
    if (this.heldBack) {
      this.heldBack.push(chatEvent);
      return;
    }
    const { event, data } = chatEvent;
    if (event === 'conversation.deleted') this.told.clear();
    if (event === 'attachment.discarded') this.told.delete(data.attachmentId);
    if ('version' in data && data.version > (this.told.get(data.attachmentId)?.version ?? 0)) {
      this.told.set(data.attachmentId, data);
    }
    this.send(event, data);
  }
}
