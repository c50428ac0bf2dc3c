import { fork, type ChildProcess } from 'node:child_process';
import { on } from 'node:events';
import { constants, setPriority } from 'node:os';
import { ExtractionError } from '../extraction-error.ts';
import type { Chunk } from '../results.ts';
import { RUNS_FROM_SOURCE, scriptUrl } from '../script-url.ts';
import {
  OUT_OF_MEMORY_SIGNAL,
  type Outcome,
  type ParentMessage,
  type ParserMessage,
  type ParserSettings,
  type TaskRequest,
} from './protocol.ts';

const START_TIMEOUT_MS = 60_000;

export type Fault = 'timeout' | 'crashed' | 'too_large';

export interface RunOptions {
  /** Counted from when a process takes the task. */
  timeoutMs: number;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
  /** The parser waits for this before it reads on. */
  onChunks?(chunks: Chunk[]): Promise<void>;
}

/** The parent's handle on one parser process. */
export class ParserProcess {
  /** Resolves when the process is gone: with the fault that ended it, or null if it was dismissed. */
  readonly ended: Promise<Fault | null>;
  /** Whether its tasks have left it holding much more memory than a new process would. */
  hasGrown = false;
  readonly #child: ChildProcess;
  readonly #messages: AsyncIterator<unknown[], unknown>;
  #hasBeenReady = false;
  /** Undefined for as long as the process is of use. */
  #endReason: Fault | null | undefined;

  constructor(settings: ParserSettings, background: boolean) {
    this.#child = fork(scriptUrl('pool/parser-main'), [JSON.stringify(settings)], {
      env: {},
      execArgv: [
        '--title=attache-parser',
        // Above the watchdog's limit, so that a full heap is reported as too large and not as a crash.
        `--max-old-space-size=${Math.ceil(settings.memoryMb * 2)}`,
        ...(RUNS_FROM_SOURCE ? ['--conditions=source'] : []),
      ],
      serialization: 'advanced',
      // Libraries print parts of the files that they cannot read.
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.#keepParentAlive(false);
    const { pid } = this.#child;
    // At the lowest priority, a busy machine would leave a task too little time to meet its deadline.
    if (background && pid) setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
    this.#messages = on(this.#child, 'message', { close: ['close'] });
    this.#child.on('error', () => this.#end('crashed'));
    const startTimer = setTimeout(() => this.#end('crashed'), START_TIMEOUT_MS).unref();
    this.#child.once('message', () => {
      clearTimeout(startTimer);
      this.#hasBeenReady = true;
    });
    this.ended = new Promise((resolve) => {
      this.#child.once('close', (_code, signal) => {
        this.#end(signal === OUT_OF_MEMORY_SIGNAL ? 'too_large' : 'crashed');
        resolve(this.#endReason ?? null);
      });
    });
  }

  get isUsable(): boolean {
    return this.#endReason === undefined;
  }

  get hasBeenReady(): boolean {
    return this.#hasBeenReady;
  }

  /** Resolves with null if the process ended before it began the task, which is then not to blame. */
  async run(request: TaskRequest, options: RunOptions): Promise<Outcome | null> {
    const dismiss = () => this.dismiss();
    let timer: NodeJS.Timeout | undefined;
    let hasStarted = false;
    options.signal?.addEventListener('abort', dismiss);
    this.#keepParentAlive(true);
    try {
      if (!this.#hasBeenReady) await this.#nextMessage();
      timer = setTimeout(() => this.#end('timeout'), options.timeoutMs);
      this.#send({ type: 'run', ...request });
      for (let message; (message = await this.#nextMessage());) {
        if (message.type === 'started') hasStarted = true;
        else if (message.type === 'progress') options.onProgress?.(message.done, message.total);
        else if (message.type === 'chunks') {
          await options.onChunks?.(message.chunks);
          this.#send({ type: 'continue' });
        } else if (message.type !== 'ready') {
          this.hasGrown = message.growth !== 'little';
          if (message.growth === 'too_much') this.dismiss();
          return message;
        }
      }
      const fault = await this.ended;
      options.signal?.throwIfAborted();
      if (hasStarted || fault === 'timeout') throw new ExtractionError(fault ?? 'crashed');
      return null;
    } catch (error) {
      this.dismiss();
      throw error;
    } finally {
      clearTimeout(timer);
      if (this.isUsable) this.#keepParentAlive(false);
      options.signal?.removeEventListener('abort', dismiss);
    }
  }

  dismiss(): void {
    this.#end(null);
  }

  #end(reason: Fault | null): void {
    if (!this.isUsable) return;
    this.#endReason = reason;
    this.#keepParentAlive(true);
    this.#child.kill('SIGKILL');
  }

  /** Only a process that is working or ending is waited for. An idle one lets its parent exit, and then exits too. */
  #keepParentAlive(keep: boolean): void {
    for (const handle of [this.#child, this.#child.channel]) handle?.[keep ? 'ref' : 'unref']();
  }

  /** Undefined once the process is gone. */
  async #nextMessage(): Promise<ParserMessage | undefined> {
    const next = await this.#messages.next().catch(() => undefined);
    return next && !next.done ? (next.value[0] as ParserMessage) : undefined;
  }

  #send(message: ParentMessage): void {
    // Sending fails only when the process is gone, and its `close` event says why.
    if (this.#child.connected) this.#child.send(message, () => undefined);
  }
}
