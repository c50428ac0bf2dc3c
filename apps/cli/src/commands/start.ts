import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { loadSettings, requireSetting, type Settings } from '#settings';
import { messageOf } from '../message-of.ts';
import { listeningUrl } from '../host-api.ts';
import { Children } from '../launcher/children.ts';
import { greeting } from '../launcher/greeting.ts';
import { prepareInstallation } from '../launcher/installation.ts';
import { ProcessRegistry } from '../launcher/process-registry.ts';
import { announceStop, becomeOnlyLauncher, stopLeftovers } from '../launcher/take-over.ts';
import { tesseractLink, wantsTesseract } from '../launcher/tesseract.ts';
import { removeRunFile, writeRunFile } from '../run-file.ts';
import { tryListening } from '../servers/ports.ts';
import { probeHttp, type Service } from '../servers/service.ts';

const CLI = fileURLToPath(import.meta.resolve('../main.js'));

/** Runs all of Attache on this machine until it is told to stop. */
export async function start(): Promise<void> {
  const settings = loadSettings(process.env);
  if (settings.S3_ENDPOINT && !settings.STORAGE_DIR && settings.S3_CREDENTIALS === 'keys') {
    requireSetting(settings, 'S3_ACCESS_KEY');
    requireSetting(settings, 'S3_SECRET_KEY');
  }
  const dataDir = await makeDataDir(settings);
  const signal = stopSignal();
  const registry = new ProcessRegistry(dataDir);
  await becomeOnlyLauncher(registry, dataDir, signal);

  const children = new Children(registry);
  try {
    removeRunFile(dataDir);
    await stopLeftovers(registry);
    await checkAddress(settings);
    await launch(settings, dataDir, children, signal);
    if (!signal.aborted) await once(signal, 'abort');
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    try {
      announceStop(registry);
    } finally {
      await children.stop();
      removeRunFile(dataDir);
    }
  }
}

async function launch(given: Settings, dataDir: string, children: Children, signal: AbortSignal) {
  const { servers, env } = await prepareInstallation(given, dataDir, signal);
  const settings = loadSettings(env);
  await children.startTier(servers, signal);
  await migrate(env, signal);

  const api = { ...role('api', env), probe: () => probeHttp(`${listeningUrl(settings)}/health/ready`) };
  children.onChange = () => {
    const { pids } = children;
    if (pids.api && pids.worker) writeRunFile(dataDir, { pids, env });
  };
  const tesseract = wantsTesseract(settings) ? tesseractLink(dataDir) : undefined;
  const worker = role('worker', { ...env, ...(tesseract && { TESSERACT_PATH: tesseract.path }) });
  await children.startTier([api, worker], signal);
  console.log(await greeting(settings));
  void tesseract?.provide(signal);
}

/** In a process of its own, so that the launcher does not hold the database's libraries for as long as it runs. */
async function migrate(env: Record<string, string>, signal: AbortSignal): Promise<void> {
  const options = { env: { ...process.env, ...env }, signal };
  await promisify(execFile)(process.execPath, [CLI, 'migrate'], options).catch((error: unknown) => {
    const { stderr = '' } = error as { stderr?: string };
    throw new Error(stderr.replace(/^attache: /, '').trim() || messageOf(error));
  });
}

function role(name: 'api' | 'worker', env: Record<string, string>): Service {
  return { name, command: [process.execPath, CLI, name], env: { ...process.env, ...env } };
}

async function makeDataDir({ DATA_DIR }: Settings): Promise<string> {
  // Others may pass through, as PostgreSQL's account must under root. Everything inside is private.
  await mkdir(DATA_DIR, { recursive: true, mode: 0o711 }).catch((error: unknown) => {
    throw new Error(`Bad setting DATA_DIR: ${messageOf(error)}`);
  });
  return resolve(DATA_DIR);
}

async function checkAddress({ HOST, PORT }: Settings): Promise<void> {
  await tryListening(HOST, PORT).catch((error: unknown) => {
    throw new Error(
      (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
        ? `PORT ${PORT} is in use by another program. Stop that, or set PORT to a free one.`
        : `Cannot listen at HOST and PORT: ${messageOf(error)}`,
    );
  });
}

/** Repeats are ignored: one Ctrl-C arrives from the terminal, and again from each wrapper. */
function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stop.abort());
  return stop.signal;
}
