import { Injectable } from '@nestjs/common';
import { Jobs, Problem, Subscriber, within, type ExtractionJobName } from '#common';
import { parserProblem, type ReadyFile } from './ready-file.ts';

const PATIENCE_MS = 20_000;
const REDIS_PATIENCE_MS = 1000;

export function stillReading(): Problem {
  return new Problem('still_reading', { retryAfterSeconds: 1 });
}

/**
 * For a caller that can go on without what a worker makes, also if the worker fails. It gives null for such a
 * failure, and throws any other error again.
 */
export function withoutWorker(error: unknown): null {
  if (error instanceof Problem) return null;
  throw error;
}

/** Lets a request wait for something that a worker makes from a ready file, such as its whole text. */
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
    look: () => Promise<Result | ExtractionJobName>,
    ms = PATIENCE_MS,
  ): Promise<Result | undefined> {
    return this.subscriber.waitFor({ topic: file.extractionId, ms, signal }, async () => {
      const found = await look();
      if (typeof found !== 'string') return found;
      const failure = await within(REDIS_PATIENCE_MS, this.jobs.request(found, file)).catch(
        (cause: unknown) => {
          // Redis refuses to write when its disk is full.
          throw new Problem('unavailable', { cause });
        },
      );
      // The pages that OCR has read are of use without the one that ran out of time.
      if (failure && !(found === 'ocr' && failure === 'timeout')) throw parserProblem(failure);
      return undefined;
    });
  }
}
