import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { runStep } from './run.js';

const INSTALLERS = ['micromamba', 'mamba', 'conda'];
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** The path of a program: an installed one of a version that will do, or else conda-forge's. */
export async function provideProgram({ title, command, condaPackage, accepts = () => true, alsoIn = [] }) {
  const installed = locate(command, alsoIn).find((path) => {
    const version = versionOf(path);
    return version && accepts(version);
  });
  if (installed) return installed;

  const cache = resolve(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'attache');
  const prefix = join(cache, condaPackage.replace('=', '-'));
  const cached = join(prefix, 'bin', command);
  if (existsSync(cached)) return cached;

  const [installer] = INSTALLERS.flatMap((name) => locate(name));
  if (!installer) {
    throw new Error(
      `${title} is needed and was not found. Install it, or install micromamba, mamba or conda ` +
        'so that Attache can fetch it, or use `docker compose up`.',
    );
  }
  mkdirSync(cache, { recursive: true });
  removeAbandonedAttempts(cache);
  await install(installer, condaPackage, prefix);
  return cached;
}

function locate(command, alsoIn = []) {
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...alsoIn];
  return folders.map((folder) => resolve(folder, command)).filter((path) => existsSync(path));
}

function versionOf(path) {
  const { status, stdout } = spawnSync(path, ['--version'], { encoding: 'utf8' });
  const match = status === 0 && /(\d+)(?:\.(\d+))?/.exec(stdout);
  return match && { major: Number(match[1]), minor: Number(match[2] ?? 0) };
}

/**
 * A conda environment cannot be moved, so each attempt gets a folder of its own and the first to finish
 * links `prefix` to it. Nobody ever sees half an install, and two at once need no lock.
 */
async function install(installer, condaPackage, prefix) {
  const attempt = mkdtempSync(`${prefix}.attempt-`);
  const environment = join(attempt, 'env');
  try {
    await runStep(`Installing ${condaPackage} from conda-forge with ${basename(installer)}`, installer, [
      ...['create', '--yes', '--quiet', '--prefix', environment],
      ...['--override-channels', '--channel', 'conda-forge', condaPackage],
    ]);
    if (!existsSync(prefix)) rmSync(prefix, { force: true }); // A link whose folder was deleted.
    symlinkSync(environment, prefix);
  } catch (error) {
    rmSync(attempt, { recursive: true, force: true });
    if (error.code !== 'EEXIST') throw error;
  }
}

function removeAbandonedAttempts(cache) {
  const inode = (path) => statSync(path, { throwIfNoEntry: false })?.ino;
  for (const name of readdirSync(cache).filter((entry) => entry.includes('.attempt-'))) {
    const attempt = join(cache, name);
    const linked = inode(join(cache, name.split('.attempt-')[0]));
    const inUse = linked !== undefined && linked === inode(join(attempt, 'env'));
    const age = Date.now() - (statSync(attempt, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
    if (!inUse && age > ABANDONED_AFTER_MS) rmSync(attempt, { recursive: true, force: true });
  }
}
