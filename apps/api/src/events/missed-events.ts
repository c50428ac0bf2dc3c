import { rowEvent, type Attachments } from '#attachments';
import type { Subscription } from './subscription.ts';

/** Tells listeners of rows whose event never came, because a process died between its commit and its publishing. */
export class MissedEvents {
  private settledAtLastLook = new Set<string>();

  constructor(private readonly attachments: Attachments) {}

  async deliverTo(subscriptions: Subscription[]): Promise<void> {
    const awaited = new Set(subscriptions.flatMap((subscription) => [...subscription.pendingIds]));
    const rows = awaited.size === 0 ? [] : await this.attachments.states([...awaited]);
    const states = new Map(rows.map((row) => [row.id, row]));
    const settled = new Set([...awaited].filter((id) => states.get(id)?.status !== 'pending'));
    // At the first look its own event may still be on the way.
    const overdue = settled.intersection(this.settledAtLastLook);
    this.settledAtLastLook = settled;

    for (const subscription of subscriptions) {
      const { conversationId, pendingIds } = subscription;
      for (const attachmentId of pendingIds.intersection(overdue)) {
        const row = states.get(attachmentId);
        subscription.deliver(
          row
            ? rowEvent('attachment.processed', row)
            : { event: 'attachment.discarded', data: { conversationId, attachmentId } },
        );
      }
    }
  }
}
