import { setTimeout as sleep } from 'node:timers/promises';
import { logRarely } from './log.ts';

/** Stops waiting after `ms` and gives undefined. The work itself goes on. */
export async function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  const expiry = Promise.withResolvers<undefined>();
  const timer = setTimeout(expiry.resolve, ms, undefined);
  try {
    return await Promise.race([work, expiry.promise]);
  } finally {
    clearTimeout(timer);
  }
}

/** Runs a task now and again after each pause, until the signal aborts. A failed run is logged. */
export function repeat(what: string, pauseMs: number, signal: AbortSignal, task: () => unknown): void {
  void (async () => {
    while (!signal.aborted) {
      try {
        await task();
      } catch (error) {
        logRarely(`could not ${what}`, error);
      }
      await sleep(pauseMs, undefined, { ref: false });
    }
  })();
}
