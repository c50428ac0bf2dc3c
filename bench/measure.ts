// CPU time and memory come from /proc, so that they take in child processes and servers. Linux only.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const MS_PER_TICK = 10;
/** A side that spends at most two ticks in this long has no work left. */
const IDLE_MS = 60;
/** Whole texts give way to a batch of uploads, and begin only a moment after its last. */
export const IDLE_AFTER_BATCH_MS = 1200;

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
  slowestMs: number;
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

export interface Effort {
  most?: number;
  seconds?: number;
  warmUps?: number;
  /** How long the side has to be idle before its background work counts as done. */
  idleMs?: number;
}

/**
 * Warms up, then runs `most` times, or at least 3 times and until `seconds` are spent. Work that a run leaves in the
 * background counts towards its CPU time, and has ended before the next run begins.
 */
export async function measure(
  side: Side,
  setUp: SetUp,
  { most = 21, seconds = 2, warmUps = 2, idleMs }: Effort = {},
): Promise<Figures> {
  const workers = [...side.pids, ...(side.serverPids ?? [])];
  const runOnce = async () => {
    const run = await setUp();
    const before = cpuMsOf(workers);
    const ms = await run();
    if (ms > IDLE_MS / 2) await untilIdle(workers, idleMs);
    return { ms, cpuMs: cpuMsOf(workers) - before };
  };
  await untilIdle(workers);
  for (let count = 0; count < warmUps; count++) await runOnce();
  resetPeak(side.pids);

  const runs = [];
  const stopAt = performance.now() + seconds * 1000;
  while (runs.length < 3 || (runs.length < most && performance.now() < stopAt)) runs.push(await runOnce());
  const durations = runs.map(({ ms }) => ms);
  return {
    name: side.name,
    medianMs: percentile(durations, 0.5),
    slowestMs: Math.max(...durations),
    cpuMs: sum(runs.map(({ cpuMs }) => cpuMs)) / runs.length,
    peakMb: memoryMb(side.pids, 'VmHWM', { withChildren: true }),
  };
}

export const cpuMsOf = (pids: number[]) => sum(family(pids).map(({ ticks }) => ticks)) * MS_PER_TICK;

/** Gives the time at which the processes had become idle. */
export async function untilIdle(pids: number[], idleMs = IDLE_MS): Promise<number> {
  let busyAt = performance.now();
  do {
    const before = cpuMsOf(pids);
    await sleep(IDLE_MS);
    if (cpuMsOf(pids) - before > 2 * MS_PER_TICK) busyAt = performance.now();
  } while (performance.now() - busyAt < idleMs - 1);
  return busyAt;
}

export function resetPeak(pids: number[]): void {
  for (const { pid } of family(pids)) whileAlive(() => writeFileSync(`/proc/${pid}/clear_refs`, '5'));
}

/** `VmHWM` is the peak and `VmRSS` what is resident. `Pss` divides shared pages between the processes that share them. */
export function memoryMb(
  pids: number[],
  field: 'VmHWM' | 'VmRSS' | 'Pss',
  { withChildren = false } = {},
): number {
  const kilobytes = (pid: number) =>
    Number(
      new RegExp(String.raw`^${field}:\s*(\d+)`, 'm').exec(
        read(pid, field === 'Pss' ? 'smaps_rollup' : 'status'),
      )?.[1] ?? 0,
    );
  return Math.round(sum((withChildren ? family(pids).map(({ pid }) => pid) : pids).map(kilobytes)) / 1024);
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
