import type { WebSocket } from 'ws';
import type { Subscription } from './subscription.ts';

const SUBSCRIBE_WITHIN_MS = 10_000;
const MOST_UNREAD_BYTES = 4 * 2 ** 20;

export const CLOSE = { sessionEnded: 4401, neverSubscribed: 4408, goingAway: 1001, tryAgainLater: 1013 };

/** One socket and its subscriptions. */
export class Listener implements Disposable {
  readonly subscriptions = new Map<string, Subscription>();
  private readonly patience: NodeJS.Timeout;
  private answeredPing = true;

  constructor(readonly socket: WebSocket) {
    this.patience = setTimeout(
      () => socket.close(CLOSE.neverSubscribed, 'never subscribed'),
      SUBSCRIBE_WITHIN_MS,
    );
    socket.on('pong', () => (this.answeredPing = true));
  }

  readonly send = (event: string, data: object): void => {
    if (this.socket.bufferedAmount > MOST_UNREAD_BYTES) this.socket.terminate();
    else this.socket.send(JSON.stringify({ event, data }));
  };

  add(subscription: Subscription): void {
    clearTimeout(this.patience);
    this.remove(subscription.conversationId);
    if (this.socket.readyState === this.socket.OPEN)
      this.subscriptions.set(subscription.conversationId, subscription);
    else subscription.resources.dispose();
  }

  remove(conversationId: string): void {
    this.subscriptions.get(conversationId)?.resources.dispose();
    this.subscriptions.delete(conversationId);
  }

  /** Ends a socket that has not answered the last ping: it has stopped reading, or is gone. */
  ping(): void {
    if (this.answeredPing) this.socket.ping();
    else this.socket.terminate();
    this.answeredPing = false;
  }

  [Symbol.dispose](): void {
    clearTimeout(this.patience);
    for (const conversationId of this.subscriptions.keys()) this.remove(conversationId);
  }
}
