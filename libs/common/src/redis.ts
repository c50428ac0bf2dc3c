import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { log } from './log.ts';
import { within } from './timing.ts';

/** Reconnects for ever, and holds commands until it has. Whoever cannot wait sets a limit of their own. */
export function connectRedis(url: string): Redis {
  const { protocol, hostname } = new URL(url);
  const redis = new Redis(url, {
    // Servers that share an address need the name to pick their certificate, and Node sends it only when asked to.
    ...(protocol === 'rediss:' &&
      !isIP(hostname.replace(/^\[|\]$/g, '')) && { tls: { servername: hostname } }),
    maxRetriesPerRequest: null,
    retryStrategy: () => 250,
    keepAlive: 10_000,
    // Gives up on a connection that has gone silent. A worker's blocking read lasts ten seconds at most.
    socketTimeout: 20_000,
  });
  let outageLogged = false;
  redis.on('ready', () => (outageLogged = false));
  redis.on('error', (error) => {
    if (!outageLogged) log.warn({ error }, 'cannot reach the server at REDIS_URL');
    outageLogged = true;
  });
  return redis;
}

/** A connection that counts as ready may have gone silent. */
export async function answers(redis: Redis): Promise<boolean> {
  return (
    redis.status === 'ready' &&
    (await within(
      2000,
      redis.ping().catch(() => undefined),
    )) !== undefined
  );
}
