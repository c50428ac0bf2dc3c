import supertest from 'supertest';
import { Socket } from './socket.ts';

/** Calls with one credential. */
export class Client {
  readonly url: string;
  readonly authorization?: string;

  constructor(url: string, authorization?: string) {
    this.url = url;
    this.authorization = authorization;
  }

  call(method: string, path: string, body?: object) {
    const request: supertest.Test = supertest(this.url)[method.toLowerCase()](path);
    if (this.authorization) request.set('Authorization', this.authorization);
    return body ? request.send(body) : request;
  }

  get = (path: string) => this.call('GET', path);
  delete = (path: string) => this.call('DELETE', path);
  post = (path: string, body?: object) => this.call('POST', path, body);
  put = (path: string, body?: object) => this.call('PUT', path, body);
  patch = (path: string, body?: object) => this.call('PATCH', path, body);

  /** The body of a GET that must succeed. */
  async read(path: string) {
    return (await this.get(path).expect(200)).body;
  }
}

export class User extends Client {
  readonly session: { id: string; token: string; userId: string };

  constructor(url: string, session: User['session']) {
    super(url, `Bearer ${session.token}`);
    this.session = session;
  }

  /** The same session on another API. */
  at(url: string) {
    return new User(url, this.session);
  }

  async newChat(): Promise<string> {
    return (await this.post('/v1/conversations', {}).expect(201)).body.id;
  }

  upload(chat: string, filename: string, content: string | Uint8Array) {
    return this.post(`/v1/conversations/${chat}/attachments`).attach('file', Buffer.from(content), {
      filename,
    });
  }

  settled(id: string) {
    return this.read(`/v1/attachments/${id}?wait=50`);
  }

  /** Uploads a file and gives its settled row. */
  async add(chat: string, filename: string, content: string | Uint8Array) {
    return this.settled((await this.upload(chat, filename, content).expect(202)).body.id);
  }

  async unsent(chat: string) {
    return (await this.read(`/v1/conversations/${chat}/attachments`)).items;
  }

  /** Asks again while the file is still being read. */
  async patiently(request: () => supertest.Test) {
    for (;;) {
      const response = await request();
      if (response.body.code !== 'still_reading') return response;
    }
  }

  async wholeText(id: string, limit = 1_000_000) {
    let text = '';
    for (let offset = 0; offset !== null;) {
      const { body } = await this.patiently(() =>
        this.get(`/v1/attachments/${id}/text?offset=${offset}&limit=${limit}`),
      );
      expect(body).toHaveProperty('text');
      text += body.text;
      offset = body.nextOffset;
    }
    return text;
  }

  async download(id: string, query = '', init?: RequestInit) {
    return fetch((await this.read(`/v1/attachments/${id}/url?${query}`)).url, init);
  }

  async listen(chat: string) {
    const socket = await Socket.open(this.url);
    socket.send('subscribe', { token: this.session.token, conversationId: chat });
    await socket.heard('subscribed');
    return socket;
  }
}

/** For `.expect(...)`: the answer is this problem. */
export function problem(status: number, code: string, more: object = {}) {
  return (response: supertest.Response) => {
    expect({ httpStatus: response.status, ...response.body }).toMatchObject({
      httpStatus: status,
      status,
      code,
      ...more,
    });
    expect(response.type).toBe('application/problem+json');
  };
}
