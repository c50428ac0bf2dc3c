import { once } from 'node:events';
import { request, type ClientRequest, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import type { User } from './client.ts';

export const FILE_PART =
  '--edge\r\nContent-Disposition: form-data; name="file"; filename="notes.txt"\r\n\r\n';

/** An upload whose body the test writes bit by bit, and need never finish. */
export class OpenUpload {
  readonly request: ClientRequest;
  /** The status and the body, as soon as they come. */
  readonly answer: Promise<{ httpStatus: number } & Record<string, any>>;

  constructor(user: User, chat: string, start = `${FILE_PART}The first half, `) {
    this.request = request(`${user.url}/v1/conversations/${chat}/attachments`, {
      method: 'POST',
      agent: false,
      headers: {
        authorization: user.authorization,
        connection: 'keep-alive',
        'content-type': 'multipart/form-data; boundary=edge',
      },
    });
    this.request.on('error', () => undefined).write(start);
    this.answer = once(this.request, 'response').then(async ([response]: IncomingMessage[]) => {
      const body = (await json(response)) as object;
      this.request.destroy();
      return { httpStatus: response.statusCode, ...body };
    });
    this.answer.catch(() => undefined);
  }

  finish(rest = 'and the second.') {
    this.request.end(`${rest}\r\n--edge--\r\n`);
    return this.answer;
  }
}
