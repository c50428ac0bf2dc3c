import { attachmentEvent, type AttachmentQueries } from '#attachments';
import type { ChatEvent } from '#common';
import type { Subscription } from './subscription.ts';

type AttachmentState = Awaited<ReturnType<AttachmentQueries['states']>>[number];

/** Tells listeners of changes whose event never came, because a process died between its commit and its publishing. */
export class MissedEvents {
  private readonly owedAtLastLook = new WeakMap<Subscription, Set<string>>();

  constructor(private readonly attachments: AttachmentQueries) {}

  async deliverTo(subscriptions: Subscription[]): Promise<void> {
    if (subscriptions.length === 0) return;
    // Taken before the attachments are read: an attachment that is announced meanwhile is not among them, and is not gone.
    const toldIds = new Map(subscriptions.map((each) => [each, [...each.told.keys()]]));
    const userIds = new Set(subscriptions.map(({ caller }) => caller.userId));
    const attachments = await this.attachments.states([...toldIds.values()].flat(), [...userIds]);
    const attachmentsOfChat = Map.groupBy(attachments, (attachment) => attachment.conversationId);

    for (const [subscription, ids] of toldIds) {
      const owed = owedEvents(subscription, ids, attachmentsOfChat.get(subscription.conversationId) ?? []);
      // At the first look the change's own event may still be on the way.
      const overdue = this.owedAtLastLook.get(subscription);
      this.owedAtLastLook.set(subscription, new Set(owed.map((event) => JSON.stringify(event))));
      for (const event of owed) if (overdue?.has(JSON.stringify(event))) subscription.deliver(event);
    }
  }
}

function owedEvents(
  { conversationId, told }: Subscription,
  toldIds: string[],
  attachments: AttachmentState[],
): ChatEvent[] {
  const owed: ChatEvent[] = [];
  const goneIds = new Set(toldIds.filter((id) => told.has(id)));
  for (const attachment of attachments) {
    goneIds.delete(attachment.id);
    const last = told.get(attachment.id);
    if (last && last.version >= attachment.version && !attachment.sent) continue;
    // Sending has no event of its own for an attachment, so a sent one is followed only until it has settled.
    if (attachment.sent && last?.status !== 'pending') told.delete(attachment.id);
    else if (attachment.status !== 'pending') owed.push(attachmentEvent('attachment.processed', attachment));
    else if (!attachment.sent) owed.push(attachmentEvent('attachment.added', attachment));
  }
  for (const attachmentId of goneIds) {
    owed.push({ event: 'attachment.discarded', data: { conversationId, attachmentId } });
  }
  return owed;
}
