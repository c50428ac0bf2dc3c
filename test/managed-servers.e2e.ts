import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TLSSocket } from 'node:tls';
import { Redis } from 'ioredis';
import { AssumeRoleProvider } from 'minio/dist/esm/AssumeRoleProvider.mjs';
import { note } from './fixtures/uploads.ts';
import { Chat } from './support/chat.ts';
import { Client, problem } from './support/client.ts';
import { eventually } from './support/eventually.ts';
import { freePort, Installation } from './support/installation.ts';

const folder = mkdtempSync(join(tmpdir(), 'attache-managed-'));
afterAll(() => rmSync(folder, { recursive: true }));

let attache: Installation;
beforeEach(() => void (attache = new Installation()));
afterEach(() => attache.stop());

const changed = (url: string, changes: Partial<URL>) => Object.assign(new URL(url), changes).href;

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return String((server.address() as AddressInfo).port);
}

async function expectItWorks() {
  await new Client(attache.url).get('/health/ready').expect(200);
  const chat = await Chat.of(await attache.signIn());
  const content = note(70_000);
  const { id } = await chat.add('a.txt', content);
  expect(await chat.user.wholeText(id)).toBe(content);
  expect(await (await chat.user.download(id)).text()).toBe(content);
}

const pgBouncer = [...process.env.PATH.split(':'), '/usr/sbin']
  .map((path) => join(path, 'pgbouncer'))
  .find(existsSync);

// conda-forge has no PgBouncer for the tests to fetch. CI installs Debian's.
(pgBouncer || process.env.CI ? it : it.skip)('works behind PgBouncer in session mode', async () => {
  const { hostname, port, username, password } = new URL(process.env.DATABASE_URL);
  const listenPort = await freePort();
  const config = join(folder, 'pgbouncer.ini');
  const lines = [
    ...['[databases]', `* = host=${hostname} port=${port} user=${username} password=${password}`],
    ...['[pgbouncer]', 'listen_addr = 127.0.0.1', `listen_port = ${listenPort}`, 'unix_socket_dir ='],
    ...['auth_type = any', 'pool_mode = session', 'default_pool_size = 30'],
  ];
  writeFileSync(config, `${lines.join('\n')}\n`);
  // It refuses to run as root.
  const account = process.getuid() === 0 ? ['--user', 'nobody'] : [];
  chmodSync(folder, 0o711);
  const pooler = spawn(pgBouncer, [...account, config], { stdio: 'ignore' });
  try {
    await attache.start({ DATABASE_URL: changed(process.env.DATABASE_URL, { port: String(listenPort) }) });
    await expectItWorks();
  } finally {
    pooler.kill('SIGKILL');
  }
});

describe('a Redis user', () => {
  async function urlOfUserWith(username: string, ...rules: string[]) {
    const redis = new Redis(process.env.REDIS_URL);
    await redis.call('ACL', 'SETUSER', username, 'on', '>secret', '~*', '&*', '+@all', ...rules);
    await redis.quit();
    return changed(process.env.REDIS_URL, { username, password: 'secret' });
  }

  it('needs neither INFO nor any other dangerous command', async () => {
    await attache.start({ REDIS_URL: await urlOfUserWith(randomUUID(), '-@dangerous', '-info') });
    await expectItWorks();
  });

  it('who may not run scripts fails the health check, floods no log, and works once allowed to', async () => {
    const username = randomUUID();
    await attache.start({ REDIS_URL: await urlOfUserWith(username, '-@scripting') });
    const health = new Client(attache.url).get;
    for (let count = 0; count < 50; count++)
      await health('/health/ready').expect(problem(503, 'unavailable', { detail: 'No answer from Redis.' }));
    await eventually(() => attache.worker.output.includes('queue error'));
    expect(attache.worker.output.length).toBeLessThan(20_000);
    await urlOfUserWith(username);
    await expectItWorks();
  });
});

it('trusts a private authority, and tells Redis which name it wants', async () => {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost'];
  const algorithm = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'];
  execFileSync('openssl', ['req', '-x509', ...algorithm, ...subject, '-keyout', key, '-out', cert], {
    stdio: 'ignore',
  });
  const names = new Set<string>();
  const endTls = (client: Socket, target: string) => {
    const secure = new TLSSocket(client, {
      isServer: true,
      key: readFileSync(key),
      cert: readFileSync(cert),
    });
    const upstream = connect(Number(new URL(target).port), '127.0.0.1');
    secure.once('secure', () => names.add(`${new URL(target).protocol}${secure.servername}`));
    secure
      .on('error', () => upstream.destroy())
      .pipe(upstream.on('error', () => secure.destroy()))
      .pipe(secure);
  };
  const { DATABASE_URL, REDIS_URL } = process.env;
  const redisPort = await listen(createServer((client) => endTls(client, REDIS_URL)));
  // PostgreSQL's clients first ask whether the server speaks TLS.
  const postgresPort = await listen(
    createServer((client) =>
      client.once('data', () => client.write('S', () => endTls(client, DATABASE_URL))),
    ),
  );
  const search = `sslmode=verify-full&sslrootcert=${cert}`;
  await attache.start({
    DATABASE_URL: changed(DATABASE_URL, { hostname: 'localhost', port: postgresPort, search }),
    REDIS_URL: changed(REDIS_URL.replace('redis:', 'rediss:'), { hostname: 'localhost', port: redisPort }),
    NODE_EXTRA_CA_CERTS: cert,
  });
  await expectItWorks();
  expect([...names]).toEqual(
    expect.arrayContaining(['redis:localhost', expect.stringMatching(/^postgres.*localhost$/)]),
  );
});

describe('storage takes', () => {
  async function temporaryKeys() {
    const { S3_ENDPOINT: stsEndpoint, S3_ACCESS_KEY: accessKey, S3_SECRET_KEY: secretKey } = process.env;
    return new AssumeRoleProvider({ stsEndpoint, accessKey, secretKey }).getCredentials();
  }

  it('temporary keys with their session token', async () => {
    const { accessKey, secretKey, sessionToken } = await temporaryKeys();
    await attache.start({
      S3_ACCESS_KEY: accessKey,
      S3_SECRET_KEY: secretKey,
      S3_SESSION_TOKEN: sessionToken,
    });
    await expectItWorks();
  });

  it("a container's role", async () => {
    const { accessKey, secretKey, sessionToken } = await temporaryKeys();
    const Expiration = new Date(Date.now() + 900_000);
    const role = { AccessKeyId: accessKey, SecretAccessKey: secretKey, Token: sessionToken, Expiration };
    const port = await listen(createHttpServer((_request, answer) => answer.end(JSON.stringify(role))));
    await attache.start({
      ...{ S3_CREDENTIALS: 'iam', S3_ACCESS_KEY: undefined, S3_SECRET_KEY: undefined },
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_CONTAINER_CREDENTIALS_FULL_URI: `http://127.0.0.1:${port}/role`,
    });
    await expectItWorks();
  });
});
