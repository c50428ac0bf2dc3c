// The same pipeline as a team would write it in a day, to compare with: `node plain-build.ts api|worker`.
// It answers the few routes that the benchmark calls, in the same shapes as Attache.
import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { toMarkdownBytes } from '@firecrawl/anydoc';
import { Queue, Worker } from 'bullmq';
import express from 'express';
import { fileTypeFromBuffer } from 'file-type';
import { Redis } from 'ioredis';
import { Client } from 'minio';
import multer from 'multer';
import pg from 'pg';
import sharp from 'sharp';
import { WebSocketServer } from 'ws';
import { READERS } from './plain-readers.ts';

const { DATABASE_URL, REDIS_URL, S3_ENDPOINT, S3_ACCESS_KEY, S3_SECRET_KEY, PORT } = process.env;
const NAME = 'plain';
const database = new pg.Pool({ connectionString: DATABASE_URL });
const redis = new Redis(REDIS_URL, { maxRetriesPerRequest: null });
const s3 = new URL(S3_ENDPOINT);
const storage = new Client({
  ...{ endPoint: s3.hostname, port: Number(s3.port), useSSL: false, region: 'us-east-1' },
  ...{ accessKey: S3_ACCESS_KEY, secretKey: S3_SECRET_KEY },
});

async function api() {
  await storage.makeBucket(NAME);
  await database.query(`
    CREATE TABLE plain_chats (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), token text);
    CREATE TABLE plain_files (id uuid PRIMARY KEY, chat uuid, name text, type text, status text, text text)`);
  const queue = new Queue(NAME, { connection: redis });
  const app = express();

  app.post('/v1/sessions', (_request, response) => response.json({ token: randomUUID() }));
  app.post('/v1/conversations', async ({ headers }, response) => {
    const { rows } = await database.query('INSERT INTO plain_chats (token) VALUES ($1) RETURNING id', [
      headers.authorization,
    ]);
    response.json(rows[0]);
  });
  app.post('/v1/conversations/:chat/attachments', multer().single('file'), async (request, response) => {
    const { file, headers, params } = request;
    const own = await database.query('SELECT FROM plain_chats WHERE id = $1 AND token = $2', [
      params.chat,
      headers.authorization,
    ]);
    if (own.rowCount === 0) return response.sendStatus(404);
    const id = randomUUID();
    const type = await fileTypeFromBuffer(file.buffer);
    await storage.putObject(NAME, id, file.buffer);
    await database.query(`INSERT INTO plain_files VALUES ($1, $2, $3, $4, 'pending')`, [
      id,
      params.chat,
      file.originalname,
      type?.mime,
    ]);
    await queue.add('extract', { id }, { removeOnComplete: true });
    response.status(202).json({ id });
  });

  const sockets = new Map();
  const subscriber = redis.duplicate();
  await subscriber.subscribe(NAME);
  subscriber.on('message', (_channel, event) =>
    sockets.get(JSON.parse(event).data.conversationId)?.send(event),
  );
  const server = app.listen(Number(PORT), '127.0.0.1', () => process.send('ready'));
  server.keepAliveTimeout = 65_000;
  new WebSocketServer({ server }).on('connection', (socket) =>
    socket.on('message', (message) => {
      sockets.set(JSON.parse(String(message)).data.conversationId, socket);
      socket.send('{"event": "subscribed"}');
    }),
  );
}

async function extract(id: string, type: string | null, bytes: Buffer): Promise<string> {
  if (!type) return bytes.toString();
  if (type === 'application/pdf') return READERS.unpdf(bytes);
  if (type.endsWith('.sheet')) return READERS.exceljs(bytes);
  if (!type.startsWith('image/')) return toMarkdownBytes(bytes);
  const scaled = [1568, 256].map(async (side) => {
    const picture = sharp(bytes).rotate().resize(side, side, { fit: 'inside', withoutEnlargement: true });
    await storage.putObject(NAME, `${id}-${side}`, await picture.jpeg().toBuffer());
  });
  await Promise.all(scaled);
  return '';
}

async function processFile({ data: { id } }) {
  const [{ chat, type }] = (await database.query('SELECT chat, type FROM plain_files WHERE id = $1', [id]))
    .rows;
  const bytes = await buffer(await storage.getObject(NAME, id));
  const text = await extract(id, type, bytes).catch(() => null);
  const status = text === null ? 'failed' : 'ready';
  const kept = text?.slice(0, 60_000).replaceAll('\0', '');
  await database.query('UPDATE plain_files SET status = $2, text = $3 WHERE id = $1', [id, status, kept]);
  const data = { conversationId: chat, attachmentId: id, status };
  await redis.publish(NAME, JSON.stringify({ event: 'attachment.processed', data }));
}

process.on('disconnect', () => process.exit());
if (process.argv[2] === 'api') await api();
else
  new Worker(NAME, processFile, { connection: redis, concurrency: 4 }).once('ready', () =>
    process.send('ready'),
  );
