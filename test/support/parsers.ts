// Finds and holds up the parser processes of a worker that a test started.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** A process may end while it is looked at. */
function orNothing<Item>(look: () => Item[]): Item[] {
  try {
    return look();
  } catch {
    return [];
  }
}

export function parsersOf(parentPid: number): number[] {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) =>
      orNothing(() => {
        const [, state, parent] = /\) (\S) (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'));
        return Number(parent) === parentPid && state !== 'Z' ? [Number(pid)] : [];
      }),
    );
}

export function isReadingAFile(pid: number): boolean {
  const opened = orNothing(() => readdirSync(`/proc/${pid}/fd`));
  return opened
    .flatMap((fd) => orNothing(() => [readlinkSync(`/proc/${pid}/fd/${fd}`)]))
    .some((path) => path.endsWith('.spool'));
}

export function signalAll(pids: number[], signal: NodeJS.Signals) {
  for (const pid of pids) orNothing(() => [process.kill(pid, signal)]);
}

/** Runs `work` while these parsers stand still, so that whatever they are given stays pending. */
export async function whileStopped<Result>(pids: number[], work: () => Promise<Result>): Promise<Result> {
  signalAll(pids, 'SIGSTOP');
  try {
    return await work();
  } finally {
    signalAll(pids, 'SIGCONT');
  }
}
