// CPU time and memory come from /proc, so that they take in child processes and servers. Linux only.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const MS_PER_TICK = 10;
const WARM_UP_RUNS = 2;

export interface Side {
  name: string;
  /** Its own processes. Their children count too. */
  pids: number[];
  /** The servers that work for it: their CPU time counts, their memory does not. */
  serverPids?: number[];
}

export interface Figures {
  name: string;
  medianMs: number;
  p99Ms: number;
  cpuMs: number;
  peakMb: number;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** A run is set up first, untimed and uncounted. It then gives its own duration in ms. */
export type SetUp = () => Promise<() => Promise<number>> | (() => Promise<number>);

/** Warms up, then runs `most` times, or at least 3 times and until `seconds` are spent. */
export async function measure(side: Side, setUp: SetUp, { most = 40, seconds = 6 } = {}): Promise<Figures> {
  for (let count = 0; count < WARM_UP_RUNS; count++) await (await setUp())();
  for (const { pid } of family(side.pids)) whileAlive(() => writeFileSync(`/proc/${pid}/clear_refs`, '5'));

  const workers = [...side.pids, ...(side.serverPids ?? [])];
  const ticks = () => sum(family(workers).map((process) => process.ticks));
  const durations: number[] = [];
  let spentTicks = 0;
  while (durations.length < 3 || (durations.length < most && sum(durations) < seconds * 1000)) {
    const run = await setUp();
    const before = ticks();
    durations.push(await run());
    spentTicks += ticks() - before;
  }
  const peaksKb = family(side.pids).map(({ pid }) =>
    Number(/VmHWM:\s*(\d+)/.exec(read(pid, 'status'))?.[1] ?? 0),
  );
  return {
    name: side.name,
    medianMs: percentile(durations, 0.5),
    p99Ms: percentile(durations, 0.99),
    cpuMs: (spentTicks * MS_PER_TICK) / durations.length,
    peakMb: sum(peaksKb) / 1024,
  };
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

const read = (pid: number, file: string) =>
  whileAlive(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';

function whileAlive<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** These processes and all below them. `ticks` takes in children that have ended. */
function family(pids: number[]): { pid: number; ticks: number }[] {
  return pids.flatMap((pid) => {
    const fields = read(pid, 'stat').split(') ').at(-1).split(' ');
    const threads = whileAlive(() => readdirSync(`/proc/${pid}/task`)) ?? [];
    const children = threads.flatMap((thread) => read(pid, `task/${thread}/children`).match(/\d+/g) ?? []);
    return [{ pid, ticks: sum(fields.slice(11, 15).map(Number)) }, ...family(children.map(Number))];
  });
}
