import ReconnectingWebSocket from 'partysocket/ws';
import type { AttacheClient } from '../client.ts';
import { hasCode } from '../error.ts';
import { resolveToken } from '../http.ts';
import { withRetries } from '../retry.ts';
import { Store } from '../store.ts';
import type { Attachment, Problem, SocketEvent } from '../types.ts';
import { LatestVersions } from './latest-versions.ts';

const FINAL: Problem['code'][] = ['session_gone', 'impersonated', 'forbidden', 'not_found'];
const BACKOFF = { minReconnectionDelay: 300, maxReconnectionDelay: 3000, reconnectionDelayGrowFactor: 1.5 };
const KEEP_ALIVE_MS = 20_000;

export interface WatchState {
  connection: 'connecting' | 'live' | 'reconnecting' | 'ended';
  /** Why the server ended it. `not_found` is a deleted chat. */
  endedBy?: Problem['code'];
  /** The chat's unsent attachments, oldest first. */
  rows: Attachment[];
  /** From 0 to 1, by the id of a pending attachment whose work takes a while. */
  progress: Record<string, number>;
}

/** Follows one chat, through lost connections and restarts, until it is closed. */
export class ChatWatch extends Store<WatchState> {
  private readonly ledger = new LatestVersions();
  private readonly socket: ReconnectingWebSocket;
  // After sleep or a change of network, only writing shows that a connection is dead. This message does nothing.
  private readonly keepAlive = setInterval(() => this.send('unsubscribe', {}), KEEP_ALIVE_MS);
  private readonly closing = new AbortController();

  /** `onEvent` hears every event. After `subscribed`, read again whatever else you show of the chat. */
  constructor(
    readonly client: AttacheClient,
    readonly conversationId: string,
    onEvent?: (event: SocketEvent) => void,
  ) {
    super({ connection: 'connecting', rows: [], progress: {} });
    const { baseUrl, WebSocket } = client.options;
    const url = `${baseUrl.replace(/^http/, 'ws').replace(/\/$/, '')}/v1/ws`;
    this.socket = new ReconnectingWebSocket(url, [], { ...BACKOFF, WebSocket, maxEnqueuedMessages: 0 });
    // When the session ends the server closes the socket. Subscribing again tells whether the token was renewed.
    this.socket.onopen = () => this.inBackground(this.sendSubscribe());
    this.socket.onclose = () => {
      if (!this.closing.signal.aborted) this.update({ connection: 'reconnecting' });
    };
    this.socket.onmessage = ({ data }: MessageEvent<string>) => {
      const event = JSON.parse(data) as SocketEvent;
      this.inBackground(this.handle(event));
      onEvent?.(event);
    };
  }

  /** Takes attachments from elsewhere, such as an upload's answer. One older than what is known is ignored. */
  accept(...attachments: Attachment[]): void {
    for (const attachment of attachments) this.ledger.accept(attachment);
    this.publishAttachments();
  }

  /** For an attachment that is known to be gone, ahead of its event. */
  forget(id: string): void {
    this.ledger.discard(id);
    this.publishAttachments();
  }

  async refresh(): Promise<void> {
    await this.reconcile(await this.patiently(() => this.client.listUnsent(this.conversationId)));
  }

  close(): void {
    this.end(undefined);
  }

  private end(endedBy: WatchState['endedBy']): void {
    if (this.closing.signal.aborted) return;
    this.closing.abort();
    clearInterval(this.keepAlive);
    this.socket.close();
    this.update({ connection: 'ended', endedBy });
  }

  private async sendSubscribe(): Promise<void> {
    const token = await resolveToken(this.client.options.token);
    this.send('subscribe', { token, conversationId: this.conversationId });
  }

  private send(event: 'subscribe' | 'unsubscribe', data: object): void {
    this.socket.send(JSON.stringify({ event, data }));
  }

  private async handle({ event, data }: SocketEvent): Promise<void> {
    switch (event) {
      case 'subscribed':
        await this.reconcile(data.attachments);
        if (this.socket.readyState === this.socket.OPEN) this.update({ connection: 'live' });
        return;
      case 'error':
        if (!FINAL.includes(data.code)) throw new Error(data.code);
        this.end(data.code);
        return;
      case 'conversation.deleted': {
        this.end('not_found');
        return;
      }
      case 'attachment.added':
      case 'attachment.processed':
      case 'attachment.detached':
        if (this.ledger.isNews(data.attachmentId, data.version)) await this.readAttachment(data.attachmentId);
        return;
      case 'attachment.progress': {
        this.update({
          progress: { ...this.getState().progress, [data.attachmentId]: data.done / data.total },
        });
        return;
      }
      case 'attachment.discarded': {
        this.forget(data.attachmentId);
        return;
      }
      case 'message.created':
      case 'messages.removed':
        return this.refresh();
    }
  }

  /** An attachment that the list lacks was sent or discarded, or is newer than the list. Only reading it tells which. */
  private async reconcile(unsent: Attachment[]): Promise<void> {
    this.accept(...unsent);
    const listed = new Set(unsent.map((attachment) => attachment.id));
    await Promise.all(
      this.ledger.unsent.filter(({ id }) => !listed.has(id)).map(({ id }) => this.readAttachment(id)),
    );
  }

  private async readAttachment(id: string): Promise<void> {
    try {
      this.accept(await this.patiently(() => this.client.getAttachment(id)));
    } catch (error) {
      if (!hasCode(error, 'not_found')) throw error;
      this.forget(id);
    }
  }

  private publishAttachments(): void {
    const attachments = this.ledger.unsent;
    const pending = new Set(
      attachments.filter((attachment) => attachment.status === 'pending').map((attachment) => attachment.id),
    );
    const progress = Object.entries(this.getState().progress).filter(([id]) => pending.has(id));
    this.update({ rows: attachments, progress: Object.fromEntries(progress) });
  }

  private patiently<Result>(call: () => Promise<Result>): Promise<Result> {
    return withRetries(call, this.closing.signal);
  }

  /** Whatever fails, a new subscription brings the attachments up to date. */
  private inBackground(work: Promise<void>): void {
    work.catch(() => {
      setTimeout(() => {
        if (!this.closing.signal.aborted) this.socket.reconnect();
      }, BACKOFF.maxReconnectionDelay);
    });
  }
}
