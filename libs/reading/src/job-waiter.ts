import { Injectable } from '@nestjs/common';
import { Problem, within } from '#common';
import { Subscriber } from '#events';
import { Jobs, type ReadingJobName } from '#jobs';
import { parserProblem, type ReadyFile } from './ready-file.ts';

const PATIENCE_MS = 20_000;
const REDIS_PATIENCE_MS = 1000;

export function stillReading(): Problem {
  return new Problem('still_reading', { retryAfterSeconds: 1 });
}

/** Waits for what a worker makes of a reading on request. */
@Injectable()
export class JobWaiter {
  constructor(
    private readonly jobs: Jobs,
    private readonly subscriber: Subscriber,
  ) {}

  /** `look` gives the result, or names the job that has to run first. Undefined when that takes too long. */
  waitFor<Result extends object>(
    file: ReadyFile,
    signal: AbortSignal | undefined,
    look: () => Promise<Result | ReadingJobName>,
  ): Promise<Result | undefined> {
    return this.subscriber.waitFor({ topic: file.readingId, ms: PATIENCE_MS, signal }, async () => {
      const found = await look();
      if (typeof found !== 'string') return found;
      const failure = await within(REDIS_PATIENCE_MS, this.jobs.request(found, file));
      if (failure) throw parserProblem(failure);
      return undefined;
    });
  }
}
