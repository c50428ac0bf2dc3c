import { WebSocket } from 'ws';
import type { Api } from './api.ts';

type RowState = { status: string; version: number };

/** A browser's socket: it comes back when it is closed, and knows only what it has been told. */
export class Listener {
  /** By chat, then by row. */
  readonly beliefs = new Map<string, Map<string, RowState>>();
  readonly #api: Api;
  readonly #token: string;
  #socket: WebSocket;
  #isClosed = false;

  constructor(api: Api, token: string) {
    this.#api = api;
    this.#token = token;
    this.#connect();
  }

  follow(conversationId: string) {
    this.beliefs.set(conversationId, new Map());
    this.#subscribe(conversationId);
  }

  close() {
    this.#isClosed = true;
    this.#socket.terminate();
  }

  #connect() {
    if (this.#isClosed) return;
    this.#socket = new WebSocket(`${this.#api.nextUrl().replace('http', 'ws')}/v1/ws`)
      .on('open', () => this.beliefs.forEach((_rows, conversationId) => this.#subscribe(conversationId)))
      .on('message', (message) => this.#hear(JSON.parse(String(message))))
      .on('error', () => undefined)
      .on('close', () => setTimeout(() => this.#connect(), 200));
  }

  #subscribe(conversationId: string) {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ event: 'subscribe', data: { token: this.#token, conversationId } }));
  }

  #hear({ event, data }) {
    const rows = this.beliefs.get(data.conversationId);
    if (!rows) return;
    if (event === 'error' && data.code === 'unavailable')
      setTimeout(() => this.#subscribe(data.conversationId), 200);
    if (event === 'subscribed')
      this.beliefs.set(data.conversationId, new Map(data.attachments.map((row) => [row.id, row])));
    if (event === 'attachment.discarded') rows.delete(data.attachmentId);
    if (data.version > (rows.get(data.attachmentId)?.version ?? 0)) rows.set(data.attachmentId, data);
  }
}
