import { once } from 'node:events';
import { WebSocket } from 'ws';
import { eventually } from './eventually.ts';

/** A real WebSocket that keeps all it hears. It ends with its API. */
export class Socket {
  readonly messages: { event: string; data: any }[] = [];
  /** Resolves to the close code. */
  readonly closed: Promise<number>;
  readonly raw: WebSocket;

  private constructor(raw: WebSocket) {
    this.raw = raw;
    raw.on('message', (message) => this.messages.push(JSON.parse(String(message))));
    raw.on('error', () => undefined);
    this.closed = new Promise((resolve) => raw.once('close', resolve));
  }

  static async open(url: string, options = {}) {
    const socket = new Socket(new WebSocket(`${url.replace('http', 'ws')}/v1/ws`, options));
    await once(socket.raw, 'open');
    return socket;
  }

  send(event: string, data: unknown) {
    this.raw.send(JSON.stringify({ event, data }));
  }

  all(event: string) {
    return this.messages.filter((message) => message.event === event).map((message) => message.data);
  }

  /** The data of the first such event that has these fields, once it has come. */
  heard(event: string, fields: object = {}) {
    return eventually(() => {
      expect(this.all(event)).toContainEqual(expect.objectContaining(fields));
      return this.all(event).find((data) =>
        Object.entries(fields).every(([name, value]) => data[name] === value),
      );
    });
  }
}
