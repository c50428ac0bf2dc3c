import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { LOOPBACK } from './service.ts';

/** Rejects with the system's error if nothing could listen there. */
export async function tryListening(host: string, port: number): Promise<void> {
  const server = createServer().listen(port, host);
  await once(server, 'listening');
  await once(server.close(), 'close');
}

const handedOut = new Set<number>();

/**
 * A free loopback port, `preferred` if possible. It lies below the range that the system gives to outgoing
 * connections, so that none of those takes it while its server restarts.
 */
export async function freePort(preferred?: number): Promise<number> {
  const pick = () => randomInt(20_000, 32_000);
  for (let port = preferred ?? pick(); ; port = pick()) {
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    try {
      await tryListening(LOOPBACK, port);
      return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
}
