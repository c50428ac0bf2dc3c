import { rowEvent, type Attachments } from '#attachments';
import type { ChatEvent } from '#events';
import type { Subscription } from './subscription.ts';

type RowState = Awaited<ReturnType<Attachments['states']>>[number];

/** Tells listeners of changes whose event never came, because a process died between its commit and its publishing. */
export class MissedEvents {
  private readonly owedAtLastLook = new WeakMap<Subscription, Set<string>>();

  constructor(private readonly attachments: Attachments) {}

  async deliverTo(subscriptions: Subscription[]): Promise<void> {
    if (subscriptions.length === 0) return;
    // Taken before the rows are read: a row that is announced meanwhile is not among them, and is not gone.
    const toldIds = new Map(subscriptions.map((each) => [each, [...each.told.keys()]]));
    const userIds = new Set(subscriptions.map(({ caller }) => caller.userId));
    const rows = await this.attachments.states([...toldIds.values()].flat(), [...userIds]);
    const rowsOfChat = Map.groupBy(rows, (row) => row.conversationId);

    for (const [subscription, ids] of toldIds) {
      const owed = owedEvents(subscription, ids, rowsOfChat.get(subscription.conversationId) ?? []);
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
  rows: RowState[],
): ChatEvent[] {
  const owed: ChatEvent[] = [];
  const goneIds = new Set(toldIds.filter((id) => told.has(id)));
  for (const row of rows) {
    goneIds.delete(row.id);
    const last = told.get(row.id);
    if (last && last.version >= row.version && !row.sent) continue;
    // Sending has no event of its own for a row, so a sent one is followed only until it has settled.
    if (row.sent && last?.status !== 'pending') told.delete(row.id);
    else if (row.status !== 'pending') owed.push(rowEvent('attachment.processed', row));
    else if (!row.sent) owed.push(rowEvent('attachment.added', row));
  }
  for (const attachmentId of goneIds) {
    owed.push({ event: 'attachment.discarded', data: { conversationId, attachmentId } });
  }
  return owed;
}
