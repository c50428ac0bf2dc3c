import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../message-of.ts';
import { type Service, stopSignalOf } from './service.ts';

const START_TIMEOUT_MS = 60_000;
export const STOP_TIMEOUT_MS = 30_000;
const FIRST_RESTART_MS = 100;
const SLOWEST_RESTART_MS = 5000;
/** A child that lived this long was healthy, so its restart begins the backoff anew. */
const HEALTHY_AFTER_MS = 10_000;

interface Events {
  spawned: [pid: number];
  /** It died while it should have been running, and will be started again. */
  died: [cause: string];
}

/** Keeps one service running, from `start` until `stop`. */
export class Supervisor extends EventEmitter<Events> {
  readonly service: Service;
  #child?: ChildProcess;
  #saidReady = false;
  #ended: Promise<string> = Promise.resolve('never started');
  readonly #stopped = new AbortController();

  constructor(service: Service) {
    super();
    this.service = service;
  }

  /** Resolves once the service answers. A child that dies before then is an error, and is not restarted. */
  async start(signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    this.#spawn();
    const deadline = Date.now() + START_TIMEOUT_MS;
    for (;;) {
      const complaint = await this.#probe().then(() => undefined, messageOf);
      if (complaint === undefined) break;
      if (Date.now() > deadline) throw this.#failure(`did not become ready: ${complaint}`);
      const cause = await Promise.race([this.#ended, sleep(50)]);
      signal?.throwIfAborted();
      if (cause) throw this.#failure(`could not start (${cause})`);
    }
    void this.#keepAlive();
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    this.#child?.kill(stopSignalOf(this.service.name));
    const impatience = setTimeout(() => this.#child?.kill('SIGKILL'), STOP_TIMEOUT_MS);
    await this.#ended;
    clearTimeout(impatience);
  }

  async #probe(): Promise<void> {
    if (this.service.probe) await this.service.probe();
    else if (!this.#saidReady) throw new Error('it is still starting');
  }

  async #keepAlive(): Promise<void> {
    const { signal } = this.#stopped;
    const isStopped = () => signal.aborted;
    for (let delay = FIRST_RESTART_MS; ; delay = Math.min(delay * 2, SLOWEST_RESTART_MS)) {
      const since = Date.now();
      const cause = await this.#ended;
      if (isStopped()) return;
      this.emit('died', cause);
      if (Date.now() - since > HEALTHY_AFTER_MS) delay = FIRST_RESTART_MS;
      await sleep(delay, undefined, { signal }).catch(() => undefined);
      if (isStopped()) return;
      this.#spawn();
    }
  }

  #spawn(): void {
    const { command, env, cwd, user, logFile, probe } = this.service;
    const [program = '', ...args] = command;
    const output = logFile ? openSync(logFile, 'a', 0o600) : 'inherit';
    // In a group of its own, Ctrl-C does not reach the child, and we can stop the children in order.
    const child = spawn(program, args, {
      env,
      cwd,
      ...user,
      detached: true,
      stdio: ['ignore', output, output, probe ? 'ignore' : 'ipc'],
    });
    if (output !== 'inherit') closeSync(output);

    this.#child = child;
    child.on('message', () => (this.#saidReady = true));
    this.#ended = new Promise((resolve) => {
      child.on('error', (error) => resolve(error.message));
      child.on('exit', (code, signal) => resolve(signal ?? `exit code ${String(code)}`));
    });
    if (child.pid) this.emit('spawned', child.pid);
  }

  #failure(what: string): Error {
    const { name, logFile } = this.service;
    if (!logFile) return new Error(`${name} ${what}.`);
    const lastLines = readFileSync(logFile, 'utf8').trimEnd().split('\n').slice(-8).join('\n');
    return new Error(`${name} ${what}. The end of ${logFile}:\n${lastLines}`);
  }
}
