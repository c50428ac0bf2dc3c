import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';

/** Stands between a client and a server, so that a test can take the server away. */
export class Relay {
  url: string;
  private state: 'open' | 'cut' | 'frozen' = 'open';
  private heldAnswers: (() => void)[] | undefined;
  private stalledText: string | undefined;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer().unref();

  async start(target: string) {
    const { hostname, port } = new URL(target);
    this.server.on('connection', (client) => {
      if (this.state === 'cut') return client.destroy();
      const upstream = connect(Number(port), hostname);
      let isStalled = false;
      client.on('data', (chunk: Buffer) => {
        if (this.stalledText === undefined || !chunk.includes(this.stalledText)) return;
        isStalled = true;
        this.stalledText = undefined;
      });
      for (const [from, to] of [
        [client, upstream],
        [upstream, client],
      ]) {
        this.sockets.add(from.setNoDelay());
        const pass = (step: () => void) =>
          from === upstream && this.heldAnswers ? this.heldAnswers.push(step) : step();
        const isPassed = () => this.state === 'open' && !(from === client && isStalled);
        from.on('data', (chunk) => isPassed() && pass(() => to.write(chunk)));
        from
          .on('error', () => undefined)
          .on('close', () => this.sockets.delete(from) && pass(() => to.end()));
      }
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = Object.assign(new URL(target), {
      port: (this.server.address() as { port: number }).port,
    }).href.replace(/\/$/, '');
  }

  /** Drops every connection, and each new one. */
  cut() {
    this.state = 'cut';
    for (const socket of this.sockets) socket.destroy();
  }

  /** Keeps connections open, and passes nothing on. */
  freeze() {
    this.state = 'frozen';
  }

  /** Passes requests on, and keeps the answers until `restore`. */
  holdAnswers() {
    this.heldAnswers = [];
  }

  /** The next request that holds this text gets no further than that. Answers still pass. */
  stallAt(text: string) {
    this.stalledText = text;
  }

  restore() {
    for (const pass of this.heldAnswers ?? []) pass();
    this.heldAnswers = undefined;
    if (this.state === 'frozen') this.cut();
    this.state = 'open';
  }

  stop() {
    this.cut();
    this.server.close();
  }
}

/** A relay to the server in this setting, for the tests of this file. Call it before `useInstallation`. */
export function useRelay(setting: 'DATABASE_URL' | 'REDIS_URL' | 'S3_ENDPOINT') {
  const relay = new Relay();
  beforeAll(() => relay.start(process.env[setting]));
  afterEach(() => relay.restore());
  afterAll(() => relay.stop());
  return relay;
}
