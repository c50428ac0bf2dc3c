import type { OnModuleDestroy, OnModuleInit } from '@nestjs/common';
import {
  SubscribeMessage,
  WebSocketGateway,
  type OnGatewayConnection,
  type OnGatewayDisconnect,
} from '@nestjs/websockets';
import type { WebSocket } from 'ws';
import { AttachmentQueries, Attachments } from '#attachments';
import { repeat, Subscriber } from '#common';
import { ConversationsRepository } from '#conversations';
import { Authenticator, SessionWatch } from '#sessions';
import { asProblem } from '../http/problem.filter.ts';
import { CLOSE, Listener } from './listener.ts';
import { MissedEvents } from './missed-events.ts';
import { Subscription } from './subscription.ts';

const PING_EVERY_MS = 15_000;
const LOOK_FOR_MISSED_EVERY_MS = 2000;
const ALL_ATTACHMENTS = { limit: 100_000 };

type Message = { token?: unknown; userId?: unknown; conversationId?: unknown } | null | undefined;

const asText = (value: unknown) => (typeof value === 'string' ? value : undefined);

@WebSocketGateway({ path: '/v1/ws' })
export class EventsGateway
  implements OnGatewayConnection, OnGatewayDisconnect, OnModuleInit, OnModuleDestroy
{
  private readonly listeners = new Map<WebSocket, Listener>();
  private readonly shutdown = new AbortController();

  constructor(
    private readonly authenticator: Authenticator,
    private readonly sessionWatch: SessionWatch,
    private readonly conversations: ConversationsRepository,
    private readonly attachments: Attachments,
    private readonly queries: AttachmentQueries,
    private readonly subscriber: Subscriber,
  ) {}

  onModuleInit(): void {
    const { signal } = this.shutdown;
    const missedEvents = new MissedEvents(this.queries);
    this.subscriber.onRegained(() => void this.resendSnapshots());
    repeat('ping sockets', PING_EVERY_MS, signal, () => {
      for (const listener of this.listeners.values()) listener.ping();
    });
    repeat('look for missed events', LOOK_FOR_MISSED_EVERY_MS, signal, () =>
      missedEvents.deliverTo(
        [...this.listeners.values()].flatMap((listener) => [...listener.subscriptions.values()]),
      ),
    );
  }

  onModuleDestroy(): void {
    this.shutdown.abort();
    for (const socket of this.listeners.keys()) socket.close(CLOSE.goingAway, 'restarting');
  }

  handleConnection(socket: WebSocket): void {
    this.listeners.set(socket, new Listener(socket));
  }

  handleDisconnect(socket: WebSocket): void {
    this.listeners.get(socket)?.[Symbol.dispose]();
    this.listeners.delete(socket);
  }

  @SubscribeMessage('subscribe')
  async subscribe(socket: WebSocket, message: Message): Promise<void> {
    const listener = this.listeners.get(socket);
    if (!listener) return;
    const conversationId = asText(message?.conversationId) ?? null;
    let subscription: Subscription | undefined;
    try {
      const caller = await this.authenticator.authenticate({
        token: asText(message?.token),
        actingFor: asText(message?.userId),
      });
      const chat = await this.conversations.get(caller, conversationId);
      subscription = new Subscription(caller, chat.id, listener.send);
      this.connect(listener, subscription);
      await this.sendSnapshot(subscription);
    } catch (error) {
      if (subscription) listener.remove(subscription.conversationId);
      listener.send('error', { conversationId, code: asProblem(error).code });
    }
  }

  @SubscribeMessage('unsubscribe')
  unsubscribe(socket: WebSocket, message: Message): void {
    if (typeof message?.conversationId === 'string')
      this.listeners.get(socket)?.remove(message.conversationId.toLowerCase());
  }

  private connect(listener: Listener, subscription: Subscription): void {
    const { caller, conversationId, resources } = subscription;
    resources.use(this.subscriber.listen(conversationId, (event) => event && subscription.deliver(event)));
    resources.use(
      this.sessionWatch.watch(caller.sessionId, () =>
        listener.socket.close(CLOSE.sessionEnded, 'session_gone'),
      ),
    );
    listener.add(subscription);
  }

  private sendSnapshot(subscription: Subscription): Promise<void> {
    const { caller, conversationId } = subscription;
    return subscription.sendSnapshot(
      async () => (await this.attachments.unsent(caller.userId, [conversationId], ALL_ATTACHMENTS)).items,
    );
  }

  /** One after the other, so that thousands of sockets do not take all database connections from requests. */
  private async resendSnapshots(): Promise<void> {
    for (const { socket, subscriptions } of [...this.listeners.values()]) {
      for (const subscription of [...subscriptions.values()]) {
        // A listener that cannot be brought up to date is closed, so that it comes back and asks again.
        await this.sendSnapshot(subscription).catch(() => socket.close(CLOSE.tryAgainLater, 'unavailable'));
      }
    }
  }
}
