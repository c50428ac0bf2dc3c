import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getMetadataArgsStorage } from 'typeorm';
import { Database } from '#common';
import { loadSettings } from '#settings';
import { chooseDriver, KeysRepository, ObjectsRepository, StorageCheck, StorageSweeper } from '#storage';
import '../dist/apps/worker/src/worker.module.js';
import '../dist/apps/api/src/api.module.js';
import { Installation } from './support/installation.ts';

const attache = new Installation();
let database: Database;
beforeAll(async () => {
  await attache.prepare();
  database = await Database.connect(String(attache.env.DATABASE_URL));
});
afterAll(() => database.close().then(() => attache.stop()));

it('the entities have exactly the tables, columns and types of the migrated schema', async () => {
  const ofEntities = getMetadataArgsStorage().tables.flatMap(({ target }) => {
    const { tableName, columns } = database.table(target).metadata;
    return columns.map(
      ({ databaseName, type, isArray, isNullable }) =>
        `${tableName}.${databaseName} ${type}${isArray ? '[]' : ''}${isNullable ? '' : ' not null'}`,
    );
  });
  const ofSchema = await attache.sql(
    `SELECT relname || '.' || attname || ' '
            || replace(format_type(atttypid, NULL), 'timestamp with time zone', 'timestamptz')
            || CASE WHEN attnotnull THEN ' not null' ELSE '' END AS definition
     FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
     WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname <> 'migrations'
       AND attnum > 0 AND NOT attisdropped`,
  );
  expect(ofEntities.sort()).toEqual(ofSchema.map(({ definition }) => definition).sort());
});

it('both sides of a deadlock get their work done, once', async () => {
  await attache.sql(`INSERT INTO users (external_id) VALUES ('left'), ('right')`);
  const bump = 'UPDATE users SET stored_bytes = stored_bytes + 1 WHERE external_id = $1';
  const bothHoldOne = Promise.withResolvers<void>();
  let attempts = 0;
  const cross = (first: string, second: string) =>
    database.transaction(async (tx) => {
      await tx.rows(bump, [first]);
      if (++attempts === 2) bothHoldOne.resolve();
      await bothHoldOne.promise;
      await tx.rows(bump, [second]);
    });
  await Promise.all([cross('left', 'right'), cross('right', 'left')]);
  expect(attempts).toBe(3);
  expect(await attache.sql('SELECT stored_bytes::int AS n FROM users')).toEqual([{ n: 2 }, { n: 2 }]);
});

it('statements that were sent behind a failing one are undone with it, and work the next time', async () => {
  const add = (name: string, divisor: number) =>
    database.transaction((tx) =>
      Promise.all([
        tx.rows('SELECT 1 / $1::int', [divisor]),
        tx.rows('INSERT INTO users (external_id) VALUES ($1)', [name]),
      ]),
    );
  await expect(add('undone', 0)).rejects.toMatchObject({ code: '22012' });
  await add('done', 1);
  const names = await attache.sql(`SELECT external_id AS name FROM users WHERE external_id LIKE '%done'`);
  expect(names).toEqual([{ name: 'done' }]);
});

it('keys that storage will not remove hold up no others', async () => {
  const STORAGE_DIR = join(String(attache.env.SPOOL_DIR), 'objects');
  const stuck = Array.from({ length: 40 }, (_, index) => `stuck-${index}`);
  for (const key of stuck) await mkdir(join(STORAGE_DIR, key), { recursive: true });
  const keys = Array.from({ length: 40 }, (_, index) => `key-${index}`);
  for (const key of keys) await writeFile(join(STORAGE_DIR, key), 'bytes');
  await attache.sql('INSERT INTO doomed_keys SELECT unnest($1::text[])', [[...stuck, ...keys]]);
  const driver = chooseDriver(loadSettings({ STORAGE_DIR }));
  const check = new StorageCheck(driver, database, new ObjectsRepository(database));
  const sweeper = new StorageSweeper(driver, check, new KeysRepository(database));
  await expect(sweeper.removeDoomed()).rejects.toMatchObject({ code: 'ERR_FS_EISDIR' });
  expect((await attache.sql('SELECT key FROM doomed_keys')).map(({ key }) => key).sort()).toEqual(
    stuck.sort(),
  );
});
