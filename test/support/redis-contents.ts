import type { Redis } from 'ioredis';

/** Every key that matches, with its value, as one text to search. */
export async function redisContents(redis: Redis, pattern: string): Promise<string> {
  const readers = {
    none: () => null,
    string: (key: string) => redis.get(key),
    hash: (key: string) => redis.hgetall(key),
    list: (key: string) => redis.lrange(key, 0, -1),
    set: (key: string) => redis.smembers(key),
    zset: (key: string) => redis.zrange(key, 0, -1),
    stream: (key: string) => redis.xrange(key, '-', '+'),
  };
  const entries = (await redis.keys(pattern)).map(async (key) => [
    key,
    await readers[await redis.type(key)](key),
  ]);
  return JSON.stringify(await Promise.all(entries));
}
