import { Redis } from 'ioredis';
import pg from 'pg';

describe('the local servers', () => {
  it('PostgreSQL listens on loopback only, and wants its password', async () => {
    const client = new pg.Client(process.env.DATABASE_URL);
    await client.connect();
    const { rows } = await client.query('SHOW listen_addresses');
    await client.end();
    expect(rows).toEqual([{ listen_addresses: '127.0.0.1' }]);

    const url = new URL(process.env.DATABASE_URL);
    url.password = 'wrong';
    await expect(new pg.Client(url.href).connect()).rejects.toThrow('password authentication failed');
  });

  it('Redis keeps a journal, evicts nothing and has a password', async () => {
    const redis = new Redis(process.env.REDIS_URL);
    const setting = async (name: string) => Object.values(await redis.config('GET', name)).at(-1);
    const found = await Promise.all(['appendonly', 'maxmemory-policy', 'bind', 'requirepass'].map(setting));
    await redis.quit();
    expect(found).toEqual(['yes', 'noeviction', '127.0.0.1', expect.stringMatching(/^\w{48}$/)]);
  });

  it('MinIO refuses a caller without keys', async () => {
    expect((await fetch(process.env.S3_ENDPOINT)).status).toBe(403);
  });
});
