import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { loadSettings, type Settings } from '#settings';
import { readPrivateJson, writePrivateJson } from './private-json.ts';

/** What a running `attache start` tells other processes about itself. */
interface Run {
  pids: Record<string, number>;
  env: Record<string, string>;
}

export const runFileIn = (dataDir: string): string => join(dataDir, 'run.json');

export const writeRunFile = (dataDir: string, run: Run): void => writePrivateJson(runFileIn(dataDir), run);

export const removeRunFile = (dataDir: string): void => rmSync(runFileIn(dataDir), { force: true });

/** The environment's settings if they describe an installation, else those of the `start` in DATA_DIR. */
export function joinedSettings(): Settings {
  const own = loadSettings(process.env);
  if (own.DATABASE_URL && own.REDIS_URL && own.SERVICE_KEY) return own;
  const run = readPrivateJson(runFileIn(own.DATA_DIR)) as Run | undefined;
  return run ? loadSettings(run.env) : own;
}
