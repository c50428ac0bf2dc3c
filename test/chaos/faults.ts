import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../support/eventually.ts';
import { isReadingAFile, parsersOf, signalAll, whileStopped } from '../support/parsers.ts';
import type { Cluster, Member } from './cluster.ts';
import type { Dice } from './dice.ts';

const VICTIMS = ['api', 'worker', 'parser', 'redis', 'postgres', 'minio'];
const EMPTY_REDIS = 'empty redis';
const FROZEN_WORKER = 'frozen worker';
const FULL_SPOOL = 'full spool';
const BEFORE_KILLING = { postgres: [EMPTY_REDIS], parser: [FROZEN_WORKER], minio: [FULL_SPOOL] };

/** Longer than a job's lock, so that another worker takes over a job that this one will go on with. */
const FROZEN_MS = 12_000;
const FULL_MS = 3000;

/** Each victim in turn. Once in each round, Redis is also emptied, a worker frozen and the spool's disk filled. */
export function planFaults(kills: number): string[] {
  const victims = Array.from({ length: kills }, (_, index) => VICTIMS[index % VICTIMS.length]);
  return victims.flatMap((victim) => [...(BEFORE_KILLING[victim] ?? []), victim]);
}

/** Resolves once the victim has been replaced. */
export async function inflict(fault: string, cluster: Cluster, dice: Dice) {
  if (fault === EMPTY_REDIS) return cluster.withRedis((redis) => redis.flushall());
  if (fault === FROZEN_WORKER)
    return whileStopped([dice.pick(cluster.named('worker')).pid], () => sleep(FROZEN_MS));
  if (fault === FULL_SPOOL) return fillSpool(cluster);
  if (fault === 'parser') return killParser(cluster, dice);
  const victim: Member = dice.pick(cluster.named(fault));
  const { pid, supervisor } = victim;
  process.kill(pid, 'SIGKILL');
  await eventually(() => victim.pid !== pid);
  await eventually(supervisor.service.probe ?? (() => parsersOf(victim.pid).length > 0), 90);
}

async function fillSpool({ spoolDisk }: Cluster) {
  if (!spoolDisk.isMounted) return console.log('       (left out, as no disk could be mounted for it)');
  for (const endsAt = Date.now() + FULL_MS; Date.now() < endsAt; await sleep(20)) spoolDisk.fill();
  spoolDisk.empty();
}

/** One that is at work, if any can be caught at it. */
async function killParser(cluster: Cluster, dice: Dice) {
  const parsers = cluster.named('worker').flatMap(({ pid }) => parsersOf(pid));
  const fallback = dice.pick(parsers);
  const pid = await eventually(() => parsers.find(isReadingAFile) ?? false, 3).catch(() => fallback);
  signalAll([pid], 'SIGKILL');
}
