import { setTimeout as sleep } from 'node:timers/promises';

/** Runs the check until it neither throws nor gives `false`. */
export async function eventually<Result>(
  check: () => Result | Promise<Result>,
  seconds = 45,
): Promise<Result> {
  for (const giveUpAt = Date.now() + seconds * 1000; ; await sleep(25)) {
    try {
      const result = await check();
      if (result === false) throw new Error(`Gave up waiting for ${check}`);
      return result;
    } catch (error) {
      if (Date.now() > giveUpAt) throw error;
    }
  }
}
