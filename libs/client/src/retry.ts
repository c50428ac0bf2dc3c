import { isPassing, type AttacheError } from './error.ts';

/** Together they outlast a restart of the API. */
const PAUSES_S = [0.25, 1, 2, 4, 8];

/** Repeats a call that is safe to repeat, while it fails for a reason that may pass. */
export async function withRetries<Result>(
  call: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  for (const pause of PAUSES_S) {
    try {
      return await call();
    } catch (error) {
      if (!isPassing(error)) throw error;
      await sleep((error as AttacheError).retryAfterSeconds ?? pause, signal);
    }
  }
  return call();
}

async function sleep(seconds: number, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, seconds * 1000);
    signal?.addEventListener('abort', wake);
  });
  signal?.throwIfAborted();
}
