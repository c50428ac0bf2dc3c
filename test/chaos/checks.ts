// Each check gives the violations that it finds.
import { hash } from 'node:crypto';
import { globSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadSettings, mebibytes } from '#settings';
import { chooseDriver } from '#storage';
import { redisContents } from '../support/redis-contents.ts';
import { CAPS, type Cluster } from './cluster.ts';
import { MARKER } from './files.ts';
import type { Run, User } from './user.ts';

const findings = async (cluster: Cluster, statement: string, values?: unknown[]): Promise<string[]> =>
  (await cluster.sql(statement, values)).map((row) => Object.values(row).join(' '));

export function passedCaps(cluster: Cluster) {
  return findings(
    cluster,
    `WITH live AS (SELECT f.*, conversation_id, message_id FROM attachments JOIN files f ON f.id = file_id
                   JOIN conversations c ON c.id = conversation_id WHERE deleted_at IS NULL)
     SELECT 'too many files for a message in chat' AS what, conversation_id FROM live
       WHERE message_id IS NULL AND status <> 'failed' GROUP BY 2 HAVING count(*) > $1
     UNION ALL SELECT 'too many unsent files of user', user_id FROM live
       WHERE message_id IS NULL GROUP BY 2 HAVING count(*) > $2
     UNION ALL SELECT 'too many bytes of user', user_id FROM (SELECT DISTINCT user_id, content_sha256, size_bytes FROM live) held
       GROUP BY 2 HAVING sum(size_bytes) > $3
     UNION ALL SELECT 'a wrong count of bytes for user', id FROM users u
       WHERE stored_bytes <> (SELECT coalesce(sum(size_bytes), 0) FROM objects WHERE user_id = u.id)`,
    [CAPS.MAX_ATTACHMENTS_PER_MESSAGE, CAPS.UNSENT_FILES, mebibytes(CAPS.USER_STORAGE_MB)],
  );
}

export function unfinishedWork(cluster: Cluster, { deleted }: Run) {
  return findings(
    cluster,
    `SELECT 'still pending: file' AS what, id FROM files WHERE status = 'pending'
     UNION ALL SELECT 'still busy: chat', id FROM conversations WHERE turn_id IS NOT NULL
     UNION ALL SELECT 'not purged: chat', id FROM conversations WHERE id = ANY ($1) OR deleted_at IS NOT NULL
     UNION ALL SELECT 'not purged: attachment', id FROM attachments WHERE id = ANY ($1)
     UNION ALL SELECT 'not purged: file', id FROM files f WHERE NOT EXISTS (SELECT FROM attachments WHERE file_id = f.id)
     UNION ALL SELECT 'not purged: user', id FROM users WHERE external_id IS NULL
     UNION ALL SELECT 'not purged: object', id FROM objects o
       WHERE NOT EXISTS (SELECT FROM files WHERE object_id = o.id)`,
    [deleted],
  );
}

export async function lostUploads(user: User, { secrets, tally }: Run) {
  const violations = [];
  for (const [id, sha256] of [...user.chats.values()].flatMap((rows) => [...rows])) {
    const { body: row } = await user.call(`GET /v1/attachments/${id}`, [200]);
    if (row.status !== 'ready')
      violations.push(`not ready: row ${id} is ${row.error ?? row.code ?? row.status}`);
    if (row.code) continue;
    const { url } = (await user.call(`GET /v1/attachments/${id}/url`, [200])).body;
    secrets.push(url.split('.').at(-1));
    if (hash('sha256', await (await fetch(url)).bytes()) !== sha256)
      violations.push(`wrong bytes: row ${id}`);
    tally['rows downloaded'] = (tally['rows downloaded'] ?? 0) + 1;
  }
  return violations;
}

export async function wrongBeliefs(cluster: Cluster, { listener }: User) {
  const violations = [];
  for (const [chat, beliefs] of listener.beliefs) {
    const rows = await cluster.sql(
      `SELECT a.id, status, own_version + changes AS version, message_id
       FROM attachments a JOIN files f ON f.id = file_id WHERE conversation_id = $1`,
      [chat],
    );
    for (const id of beliefs.keys()) {
      if (!rows.some((row) => row.id === id)) violations.push(`a listener missed the discard of row ${id}`);
    }
    for (const { id, status, version, message_id: messageId } of rows) {
      const belief = beliefs.get(id);
      // A snapshot leaves out sent rows.
      const isRight = messageId
        ? belief?.status !== 'pending'
        : belief?.status === status && belief.version === version;
      if (!isRight)
        violations.push(`a listener believes row ${id} to be ${belief?.status ?? 'absent'}, not ${status}`);
    }
  }
  return violations;
}

export async function storageDifferences(cluster: Cluster) {
  const [{ id }] = await cluster.sql('SELECT id FROM installation');
  const listed = await Array.fromAsync(chooseDriver(loadSettings(cluster.env)).list(id));
  const stored = new Set(listed.map(({ key }) => key));
  const named = new Set(await findings(cluster, 'SELECT key FROM objects UNION SELECT key FROM variants'));
  return [
    ...[...stored.difference(named)].map((key) => `stored, but named by no row: ${key}`),
    ...[...named.difference(stored)].map((key) => `named, but not stored: ${key}`),
    ...readdirSync(cluster.env.SPOOL_DIR).map((name) => `left in the spool: ${name}`),
  ];
}

export async function leaks(cluster: Cluster, run: Run) {
  const { SERVICE_KEY, ADMIN_PASSWORD, SIGNING_SECRET, S3_SECRET_KEY } = cluster.env;
  const authorization = `Basic ${btoa(`admin:${ADMIN_PASSWORD}`)}`;
  const places = {
    Redis: await cluster.withRedis((redis) => redisContents(redis, '*')),
    metrics: await (await fetch(`${cluster.apiUrls[0]}/metrics`, { headers: { authorization } })).text(),
  };
  // Redis's journal still holds the jobs that have come and gone.
  for (const name of globSync(['*.log', 'redis/**/*.aof'], { cwd: cluster.folder })) {
    places[name] = readFileSync(join(cluster.folder, name), 'latin1');
  }
  const secrets = [MARKER, SERVICE_KEY, ADMIN_PASSWORD, SIGNING_SECRET, S3_SECRET_KEY, ...run.secrets];
  const anySecret = new RegExp(secrets.map((secret) => RegExp.escape(secret)).join('|'));
  return Object.keys(places)
    .filter((place) => anySecret.test(places[place]))
    .map((place) => `a name, content or secret is in ${place}`);
}

export function crashes({ folder }: Cluster) {
  const logs = ['api.log', 'worker.log'].map((name) => readFileSync(join(folder, name), 'utf8')).join('');
  return (logs.match(/.*"level":"fatal".*/g) ?? []).map((line) => `a process crashed by itself: ${line}`);
}
