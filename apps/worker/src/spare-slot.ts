import { DelayedError, Worker } from 'bullmq';
import { logRarely, repeat, type JobOf } from '#common';

const LONG_MS = 1000;
const LOOK_EVERY_MS = 250;
const SET_ASIDE_MS = 500;

type ExtractJob = JobOf<'extract'>;

interface Options {
  /** Whether a worker has another file of the job's user in hand. */
  isUserBeingServed(job: ExtractJob): Promise<boolean>;
  run(job: ExtractJob, token?: string): Promise<void>;
}

/**
 * A priority cannot take a slot back from a running job, so a few slow files could hold up everybody until their
 * deadline. While long jobs fill a worker, this gives it one more slot, for users who are not being served.
 */
export class SpareSlot {
  private readonly startedAt = new Map<object, number>();
  private readonly shutdown = new AbortController();
  private spare: Worker | undefined;

  constructor(private readonly options: Options) {}

  /** Dispose of the result when the job has ended. */
  noteRegular(job: object): Disposable {
    this.startedAt.set(job, Date.now());
    return { [Symbol.dispose]: () => this.startedAt.delete(job) };
  }

  watch(regular: Worker): void {
    repeat('open the spare slot', LOOK_EVERY_MS, this.shutdown.signal, async () => {
      if (this.isHeldUp(regular)) this.spare ??= this.open(regular);
      else {
        await this.spare?.close();
        this.spare = undefined;
      }
    });
  }

  async close(): Promise<void> {
    this.shutdown.abort();
    await this.spare?.close();
  }

  private isHeldUp({ concurrency }: Worker): boolean {
    return [...this.startedAt.values()].filter((at) => Date.now() - at > LONG_MS).length >= concurrency;
  }

  private open(regular: Worker): Worker {
    const { name, opts } = regular;
    const spare = new Worker(name, (job, token) => this.offer(regular, job as ExtractJob, token), {
      ...opts,
      concurrency: 1,
    });
    return spare.on('error', (error) => logRarely('queue error', error));
  }

  private async offer(regular: Worker, job: ExtractJob, token: string | undefined): Promise<void> {
    // A regular slot may have come free since the last look. The job is then for that one, at once.
    const isNeeded = this.isHeldUp(regular);
    if (isNeeded && !(await this.options.isUserBeingServed(job))) return this.options.run(job, token);
    // `moveToWait` would put it back at the front, where it hides every job behind it.
    await job.moveToDelayed(Date.now() + (isNeeded ? SET_ASIDE_MS : 0), token);
    throw new DelayedError();
  }
}
