import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Stands in front of MinIO, notes each request, and misbehaves as other object stores and networks do. */
class S3Proxy {
  url: string;
  /** Each as `METHOD /path`. */
  readonly requests: string[] = [];
  /** What the next requests get instead of an answer. */
  faults: (number | 'drop')[] = [];
  alterBodies = false;
  hangUpAfterBytes = Infinity;
  private readonly server = createServer((incoming, answer) => this.pass(incoming, answer)).unref();

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  reset() {
    Object.assign(this, { faults: [], alterBodies: false, hangUpAfterBytes: Infinity });
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  private pass(incoming: IncomingMessage, answer: ServerResponse) {
    const { method, headers, url } = incoming;
    this.requests.push(`${method} ${url}`);
    const fault = this.faults.shift();
    if (fault === 'drop') return incoming.socket.destroy();
    if (fault) return incoming.resume().once('end', () => answer.writeHead(fault).end());
    const passed = request(process.env.S3_ENDPOINT + url, { method, headers }, async (response) => {
      answer.writeHead(response.statusCode, response.headers);
      let bytes = 0;
      for await (const chunk of response) {
        if (this.alterBodies) chunk[0] ^= 1;
        await new Promise((written) => answer.write(chunk, written));
        if ((bytes += chunk.length) > this.hangUpAfterBytes) return answer.destroy();
      }
      answer.end();
    });
    incoming.pipe(passed.on('error', () => answer.destroy()));
  }
}

/** A proxy for the tests of this file. Call it before `useInstallation`. */
export function useS3Proxy() {
  const proxy = new S3Proxy();
  beforeAll(() => proxy.start());
  afterEach(() => proxy.reset());
  afterAll(() => proxy.stop());
  return proxy;
}
