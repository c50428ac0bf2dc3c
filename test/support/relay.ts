import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';

/** Stands between Attache and one of the shared servers, so that a test can take the server away. */
export class Relay {
  url: string;
  private state: 'open' | 'cut' | 'frozen' = 'open';
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer();

  async start(target: string) {
    const { hostname, port } = new URL(target);
    this.server.on('connection', (client) => {
      if (this.state === 'cut') return client.destroy();
      const upstream = connect(Number(port), hostname);
      for (const [from, to] of [
        [client, upstream],
        [upstream, client],
      ]) {
        this.sockets.add(from.setNoDelay());
        from.on('data', (chunk) => this.state === 'open' && to.write(chunk));
        from.on('error', () => undefined).on('close', () => this.sockets.delete(from) && to.end());
      }
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = Object.assign(new URL(target), {
      port: (this.server.address() as { port: number }).port,
    }).href;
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

  restore() {
    if (this.state === 'frozen') this.cut();
    this.state = 'open';
  }

  stop() {
    this.cut();
    this.server.close();
  }
}
