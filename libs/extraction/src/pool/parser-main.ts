// The entry point of a parser process. It runs one task at a time.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { ExtractionError } from '../extraction-error.ts';
import { FORMATS } from '../formats.ts';
import { scriptUrl } from '../script-url.ts';
import { traceOf } from './error-trace.ts';
import type {
  Growth,
  Outcome,
  ParentMessage,
  ParserMessage,
  ParserSettings,
  TaskRequest,
} from './protocol.ts';
import type { TaskContext } from './task-context.ts';
import { TASKS } from './tasks.ts';

/** A process that keeps more than this share of its spare memory after a task asks to be replaced. */
const MOST_KEPT_SHARE = 1 / 3;
/** A new process would not give back enough to be worth starting. */
const LITTLE_GROWTH_BYTES = 32 * 2 ** 20;
/** A message for each page would keep waking the parent. */
const PROGRESS_PAUSE_MS = 100;

const settings = JSON.parse(process.argv.at(-1) ?? '') as ParserSettings;

// These reach the whole process group. The parent ends us, once it has drained.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
new Worker(scriptUrl('pool/watchdog'), { workerData: settings }).unref();

if (settings.warm) {
  const loaders = [...Object.values(TASKS), ...Object.values(FORMATS).map(({ loadReader }) => loadReader)];
  // A library that cannot load fails the files that need it, and no others.
  await Promise.allSettled(loaders.map(async (load) => load?.()));
}

const bytesAtRest = process.memoryUsage.rss();
const mostKeptBytes = bytesAtRest + (settings.memoryMb * 2 ** 20 - bytesAtRest) * MOST_KEPT_SHARE;

let quietUntil = 0;

const context: Omit<TaskContext, 'hasSpareCore'> = {
  limits: settings.limits,
  reportProgress(done, total) {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + PROGRESS_PAUSE_MS;
    void send({ type: 'progress', done, total });
  },
  async sendChunks(chunks) {
    await Promise.all([once(process, 'message'), send({ type: 'chunks', chunks })]);
  },
};

process.on('message', (message: ParentMessage) => {
  if (message.type === 'run') void serve(message);
});
await send({ type: 'ready' });

async function serve(request: TaskRequest): Promise<void> {
  quietUntil = 0;
  await send({ type: 'started' });
  const outcome = await attempt(request);
  await send({ ...outcome, growth: growth() });
}

function growth(): Growth {
  const bytes = process.memoryUsage.rss();
  if (bytes > mostKeptBytes) return 'too_much';
  return bytes > bytesAtRest + LITTLE_GROWTH_BYTES ? 'some' : 'little';
}

async function attempt({ task, input, hasSpareCore }: TaskRequest): Promise<Outcome> {
  try {
    const run = (await TASKS[task]()) as (input: unknown, context: TaskContext) => unknown;
    return { type: 'done', output: await run(input, { ...context, hasSpareCore }) };
  } catch (error) {
    // When closing a file fails too, the first error is the one that explains.
    const cause: unknown = error instanceof SuppressedError ? error.suppressed : error;
    if (cause instanceof ExtractionError) return { type: 'failed', code: cause.code, advice: cause.advice };
    return { type: 'threw', trace: traceOf(cause) };
  }
}

function send(message: ParserMessage): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}
