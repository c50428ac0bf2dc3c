import { type ChildProcess, exec, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { settingsSchema } from '#settings';
import { freePort } from '../../dist/apps/cli/src/servers/ports.js';
import { eventually } from './eventually.ts';

export const ATTACHE = [process.execPath, fileURLToPath(new URL('../../bin/attache.js', import.meta.url))];

type Env = Record<string, string>;

/** A command run as a user would run it: with no settings but the given ones. */
export class Cli {
  readonly child: ChildProcess;
  readonly exitCode: Promise<number | null>;
  stdout = '';
  stderr = '';

  constructor([program, ...args]: string[], cwd: string, env: Env = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !(name in settingsSchema.shape));
    this.child = spawn(program, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
    this.child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    // Its children share its output, so this waits for them too.
    this.exitCode = once(this.child, 'close').then(([code]) => code);
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.child.kill(signal);
    return this.exitCode;
  }
}

export async function attache(args: string[], cwd: string, env?: Env) {
  const cli = new Cli([...ATTACHE, ...args], cwd, env);
  return { code: await cli.exitCode, stdout: cli.stdout, stderr: cli.stderr };
}

/** Runs `attache start` on a free port, and resolves once it has printed its greeting. */
export async function launch(cwd: string, given: Env = {}, command = [...ATTACHE, 'start']) {
  const env = { PORT: String(await freePort()), DATA_DIR: join(cwd, '.attache'), ...given };
  const cli = new Cli(command, cwd, env);
  try {
    await eventually(() => cli.child.exitCode !== null || cli.stdout.includes('Attache is running'), 300);
    if (cli.child.exitCode !== null) throw new Error(`attache start failed:\n${cli.stdout}${cli.stderr}`);
  } catch (error) {
    await cli.stop();
    throw error;
  }
  const runFile = join(env.DATA_DIR, 'run.json');
  return {
    cli,
    env,
    runFile,
    url: `http://127.0.0.1:${env.PORT}`,
    run: () => JSON.parse(readFileSync(runFile, 'utf8')) as { pids: Record<string, number>; env: Env },
    /** Pastes the greeting's `curl` lines into a shell, and gives the uploaded row once it is settled. */
    async followGreeting() {
      const [upload, list] = cli.stdout.match(/curl .*/g);
      const paste = async (line: string) => JSON.parse((await promisify(exec)(line)).stdout);
      const added = await paste(upload);
      if (!added.id) throw new Error(`The upload was refused: ${added.code}`);
      return eventually(
        async () =>
          (await paste(list)).items.find((row) => row.id === added.id && row.status !== 'pending') ?? false,
      );
    },
  };
}

export type Launched = Awaited<ReturnType<typeof launch>>;
