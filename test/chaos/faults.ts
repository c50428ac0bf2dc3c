import { eventually } from '../support/eventually.ts';
import { isReadingAFile, parsersOf, signalAll } from '../support/parsers.ts';
import type { Cluster, Member } from './cluster.ts';
import type { Dice } from './dice.ts';

const VICTIMS = ['api', 'worker', 'parser', 'redis', 'postgres', 'minio'];
const EMPTY_REDIS = 'empty redis';

/** Each victim in turn. Redis is also emptied once in each round. */
export function planFaults(kills: number): string[] {
  const victims = Array.from({ length: kills }, (_, index) => VICTIMS[index % VICTIMS.length]);
  return victims.flatMap((victim) => (victim === 'postgres' ? [EMPTY_REDIS, victim] : [victim]));
}

/** Resolves once the victim has been replaced. */
export async function inflict(fault: string, cluster: Cluster, dice: Dice) {
  if (fault === EMPTY_REDIS) return cluster.withRedis((redis) => redis.flushall());
  if (fault === 'parser') return killParser(cluster, dice);
  const victim: Member = dice.pick(cluster.named(fault));
  const { pid, supervisor } = victim;
  process.kill(pid, 'SIGKILL');
  await eventually(() => victim.pid !== pid);
  await eventually(supervisor.service.probe ?? (() => parsersOf(victim.pid).length > 0), 90);
}

/** One that is at work, if any can be caught at it. */
async function killParser(cluster: Cluster, dice: Dice) {
  const parsers = cluster.named('worker').flatMap(({ pid }) => parsersOf(pid));
  const fallback = dice.pick(parsers);
  const pid = await eventually(() => parsers.find(isReadingAFile) ?? false, 3).catch(() => fallback);
  signalAll([pid], 'SIGKILL');
}
