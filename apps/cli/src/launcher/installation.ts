import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { type Settings, settingsSchema } from '#settings';
import { messageOf } from '../message-of.ts';
import { readPrivateJson, writePrivateJson } from '../private-json.ts';
import { generateSecret, prepareServer, type ServerName } from '../servers/local-server.ts';
import { findMinio } from '../servers/minio.ts';
import { freePort } from '../servers/ports.ts';
import type { LocalServer } from '../servers/service.ts';

/** What DATA_DIR remembers from one start to the next. */
interface State {
  secrets: Record<string, string>;
  servers: Partial<Record<ServerName, { port: number; password: string }>>;
  /** Chosen once, because the other one would not have the files. */
  storage?: 'minio' | 'folder';
}

export interface Installation {
  /** The servers that the settings leave to us. */
  servers: LocalServer[];
  /** Every setting that the API and the worker need, given or made up. */
  env: Record<string, string>;
}

/** Fills in whatever the settings leave open, with the same answers as last time. It starts nothing. */
export async function prepareInstallation(
  settings: Settings,
  dataDir: string,
  signal: AbortSignal,
): Promise<Installation> {
  const stateFile = join(dataDir, 'state.json');
  const state = (readPrivateJson(stateFile) as State | undefined) ?? newState();
  const servers: LocalServer[] = [];
  const env: Installation['env'] = { ...state.secrets, ...givenSettings(), DATA_DIR: dataDir };

  async function addServer(name: ServerName): Promise<void> {
    signal.throwIfAborted();
    const { port, password = generateSecret() } = state.servers[name] ?? {};
    state.servers[name] = { port: await freePort(port), password };
    writePrivateJson(stateFile, state); // Before any data is locked with this password.
    const server = await prepareServer(name, dataDir, state.servers[name]);
    servers.push(server);
    Object.assign(env, server.settings);
  }

  if (!settings.DATABASE_URL) await addServer('postgres');
  if (!settings.REDIS_URL) await addServer('redis');
  if (settings.STORAGE_DIR) {
    env.STORAGE_DIR = resolve(settings.STORAGE_DIR);
  } else if (!settings.S3_ENDPOINT) {
    state.storage ??= await chooseStorage(signal);
    if (state.storage === 'minio') await addServer('minio');
    else env.STORAGE_DIR = await privateFolder(dataDir, 'files');
  }
  env.SPOOL_DIR = resolve(env.SPOOL_DIR ?? (await privateFolder(dataDir, 'spool')));
  writePrivateJson(stateFile, state);
  return { servers, env: { ...env, HOST: settings.HOST, PORT: String(settings.PORT) } };
}

function newState(): State {
  const names = ['SERVICE_KEY', 'ADMIN_PASSWORD', 'SIGNING_SECRET'];
  return { secrets: Object.fromEntries(names.map((name) => [name, generateSecret()])), servers: {} };
}

function givenSettings(): Record<string, string> {
  const given = Object.entries(process.env).filter(
    (entry): entry is [string, string] => entry[0] in settingsSchema.shape && Boolean(entry[1]),
  );
  return Object.fromEntries(given);
}

async function chooseStorage(signal: AbortSignal): Promise<State['storage']> {
  try {
    await findMinio();
    return 'minio';
  } catch (error) {
    signal.throwIfAborted();
    console.error(
      `${messageOf(error)}\nGoing on without MinIO: this DATA_DIR will keep its files in a folder.`,
    );
    return 'folder';
  }
}

async function privateFolder(dataDir: string, name: string): Promise<string> {
  const folder = join(dataDir, name);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}
