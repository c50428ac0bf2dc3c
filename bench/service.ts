// A client that costs little, as it shares the cores with what it measures.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { WebSocket } from 'ws';
import type { Input } from './inputs.ts';
import { timed, type Side } from './measure.ts';

const agent = new Agent({ keepAlive: true });
const BOUNDARY = randomUUID();

export interface Service extends Side {
  url: string;
  serviceKey: string;
}

type Body = { type: string; parts: (string | Buffer)[] };

/** Gives the answer's bytes. Any refusal throws, so that none is timed as a success. */
export function call(url: string, token: string, method = 'GET', body?: Body): Promise<Buffer> {
  const length = body?.parts.reduce((total, part) => total + Buffer.byteLength(part), 0) ?? 0;
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': body?.type ?? '',
    'content-length': length,
    accept: 'application/json, text/event-stream',
  };
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method, headers, agent }, (response) => {
      const chunks: Buffer[] = [];
      response.on('data', (chunk) => chunks.push(chunk));
      response.on('end', () =>
        response.statusCode < 300
          ? resolve(Buffer.concat(chunks))
          : reject(new Error(`${url}: ${chunks.join('')}`)),
      );
    });
    outgoing.on('error', reject).cork();
    for (const part of body?.parts ?? []) outgoing.write(part);
    outgoing.end();
  });
}

const json = (value: object): Body => ({ type: 'application/json', parts: [JSON.stringify(value)] });

/** A new user with one chat. Users share no bytes, so whatever they upload is new to the service. */
export class Visitor {
  url: string;
  token: string;
  chat: string;
  private socket: WebSocket;
  private readonly statuses = new Map<string, PromiseWithResolvers<string>>();

  static async arrive({ url, serviceKey }: Service): Promise<Visitor> {
    const visitor = Object.assign(new Visitor(), { url, token: serviceKey });
    visitor.token = (await visitor.post('/v1/sessions', { userId: randomUUID() })).token;
    visitor.chat = (await visitor.post('/v1/conversations')).id;
    visitor.socket = await visitor.subscribe();
    visitor.socket.on('message', (message) => {
      const { event, data } = JSON.parse(String(message));
      if (event === 'attachment.processed') visitor.statusOf(data.attachmentId).resolve(data.status);
    });
    return visitor;
  }

  async subscribe(): Promise<WebSocket> {
    const socket = new WebSocket(`${this.url.replace('http', 'ws')}/v1/ws`);
    await once(socket, 'open');
    socket.send(
      JSON.stringify({ event: 'subscribe', data: { token: this.token, conversationId: this.chat } }),
    );
    await once(socket, 'message');
    return socket;
  }

  async get(path: string) {
    return JSON.parse(String(await call(this.url + path, this.token)));
  }

  async post(path: string, body: object = {}) {
    return JSON.parse(String(await this.postRaw(path, body)));
  }

  postRaw(path: string, body: object) {
    return call(this.url + path, this.token, 'POST', json(body));
  }

  /** Gives the attachment's id once the upload is accepted. */
  async upload({ name, bytes }: Pick<Input, 'name' | 'bytes'>): Promise<string> {
    const head = `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\n\r\n`;
    const body = {
      type: `multipart/form-data; boundary=${BOUNDARY}`,
      parts: [head, bytes, `\r\n--${BOUNDARY}--`],
    };
    const answer = await call(
      `${this.url}/v1/conversations/${this.chat}/attachments`,
      this.token,
      'POST',
      body,
    );
    return JSON.parse(String(answer)).id;
  }

  /** Resolves on the attachment's event, which has to say `ready`. */
  async ready(id: string): Promise<string> {
    if ((await this.statusOf(id).promise) !== 'ready') throw new Error('The file failed');
    return id;
  }

  async add(input: Pick<Input, 'name' | 'bytes'>): Promise<string> {
    return this.ready(await this.upload(input));
  }

  /** Resolves once a question gets passages from anywhere in the file's text layer. */
  async searchable(id: string): Promise<void> {
    const draft = { text: 'What about the total revenue?', attachmentIds: [id] };
    while ((await this.post(`/v1/conversations/${this.chat}/preview`, draft)).files[0].stillReading);
  }

  /** Sends the files as a host does. */
  send(attachmentIds: string[]) {
    const messages = [{ key: randomUUID(), attachmentIds }];
    return this.postRaw(`/v1/conversations/${this.chat}/render`, { format: 'anthropic', messages });
  }

  /** Times the work, and then leaves. */
  timeOnce(work: () => Promise<unknown>): Promise<number> {
    return timed(work).finally(() => this.leave());
  }

  leave(): void {
    this.socket.close();
  }

  private statusOf(id: string) {
    if (!this.statuses.has(id)) this.statuses.set(id, Promise.withResolvers());
    return this.statuses.get(id);
  }
}
