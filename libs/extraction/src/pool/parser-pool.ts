import { availableParallelism } from 'node:os';
import { ExtractionError } from '../extraction-error.ts';
import type { Limits } from '../source.ts';
import { errorOf } from './error-trace.ts';
import { ParserProcess, type Fault, type RunOptions } from './parser-process.ts';
import type { TaskInput, TaskName, TaskOutput } from './tasks.ts';

/** How many processes a task is offered to, when each dies before it begins. */
const MOST_OFFERS = 3;
/** A second thread holds a second copy of the file, which must not be why a parser passes its limit. */
const LEAST_MB_FOR_TWO_THREADS = 1024;

/** Native libraries and WebAssembly never give memory back, so only the end of a process frees it. */
const IDLE_MS = 30_000;

export interface PoolOptions {
  size: number;
  /** Starts the processes at once, with their readers loaded. Otherwise each starts on first use, and ends when idle. */
  warm: boolean;
  /** Lowers the processes' priority. */
  background: boolean;
  memoryMb: number;
  limits: Limits;
  /** How long a process may be idle before it gives its memory back. */
  idleMs?: number;
  onRestart?(reason: Fault): void;
}

/** Holds one process. The task that has the slot may use that process, or start it. */
interface Slot {
  parser?: ParserProcess | undefined;
  idleTimer?: NodeJS.Timeout;
}

/** Runs parsers in child processes, where a hang, a crash or a memory hog costs one file and no more. */
export class ParserPool {
  readonly #options: PoolOptions;
  readonly #freeSlots: Slot[];
  readonly #waiting = new Set<(slot: Slot) => void>();
  readonly #parsers = new Set<ParserProcess>();
  #isClosed = false;

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#freeSlots = Array.from({ length: options.size }, () => ({}));
    if (options.warm) for (const slot of this.#freeSlots) this.#parserIn(slot);
  }

  /** Rejects with an `ExtractionError`, the signal's reason, or an error thrown by a callback. */
  async run<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    options: RunOptions,
  ): Promise<TaskOutput<Name>> {
    options.signal?.throwIfAborted();
    const slot = this.#freeSlots.pop() ?? (await this.#waitForSlot(options.signal));
    clearTimeout(slot.idleTimer);
    try {
      for (let offers = 0; offers < MOST_OFFERS && !this.#isClosed; offers++) {
        options.signal?.throwIfAborted();
        const request = { task, input, hasSpareCore: this.#hasSpareCore };
        const outcome = await this.#parserIn(slot).run(request, options);
        if (outcome?.type === 'done') return outcome.output as TaskOutput<Name>;
        if (outcome?.type === 'failed') throw new ExtractionError(outcome.code, outcome.advice);
        if (outcome) throw new ExtractionError('crashed', undefined, { cause: errorOf(outcome.trace) });
      }
      throw new ExtractionError('crashed');
    } finally {
      this.#release(slot);
    }
  }

  /** Ends every process now. Tasks that are running or waiting fail as `crashed`. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const parser of this.#parsers) parser.dismiss();
    await Promise.all(Array.from(this.#parsers, (parser) => parser.ended));
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  get #hasSpareCore(): boolean {
    const { size, memoryMb } = this.#options;
    return memoryMb >= LEAST_MB_FOR_TWO_THREADS && size - this.#freeSlots.length < availableParallelism();
  }

  #parserIn(slot: Slot): ParserProcess {
    if (slot.parser?.isUsable) return slot.parser;
    const { warm, background, memoryMb, limits } = this.#options;
    const parser = new ParserProcess({ parentPid: process.pid, warm, memoryMb, limits }, background);
    slot.parser = parser;
    this.#parsers.add(parser);
    void parser.ended.then((fault) => {
      this.#parsers.delete(parser);
      if (this.#isClosed) return;
      if (fault) this.#options.onRestart?.(fault);
      // A process that cannot even start is tried again by the next task, and not in a loop.
      if (parser.hasBeenReady && slot.parser === parser) this.#parserIn(slot);
    });
    return parser;
  }

  #waitForSlot(signal: AbortSignal | undefined): Promise<Slot> {
    return new Promise((resolve, reject) => {
      const take = (slot: Slot) => {
        signal?.removeEventListener('abort', leave);
        resolve(slot);
      };
      const leave = () => {
        this.#waiting.delete(take);
        reject(signal?.reason as Error);
      };
      signal?.addEventListener('abort', leave, { once: true });
      this.#waiting.add(take);
    });
  }

  /** A warm pool always has its processes, so it replaces one that has grown. Any other pool just ends it. */
  #giveBackMemory(slot: Slot): void {
    const { parser } = slot;
    if (!this.#options.warm) slot.parser = undefined;
    if (!this.#options.warm || parser?.hasGrown) parser?.dismiss();
  }

  #release(slot: Slot): void {
    slot.idleTimer = setTimeout(() => this.#giveBackMemory(slot), this.#options.idleMs ?? IDLE_MS).unref();
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next(slot);
    } else if (slot.parser?.isUsable) this.#freeSlots.push(slot);
    // Its replacement needs a moment to start, so the other slots go first.
    else this.#freeSlots.unshift(slot);
  }
}
