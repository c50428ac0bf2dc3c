import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { stopSignalOf } from '../servers/service.ts';
import { STOP_TIMEOUT_MS } from '../servers/supervisor.ts';
import type { Entry, ProcessRegistry } from './process-registry.ts';

/** Long enough for a launcher whose `npm start` was just killed to notice, and to announce its stop. */
const WAIT_FOR_RIVAL_MS = 1500;
const self = { name: 'launcher', pid: process.pid };

/**
 * Makes this process the only launcher of a DATA_DIR. Each contender writes its entry before it looks for
 * others, so two can both step back, but never both go on.
 */
export async function becomeOnlyLauncher(
  registry: ProcessRegistry,
  dataDir: string,
  signal: AbortSignal,
): Promise<void> {
  const giveUpAt = Date.now() + WAIT_FOR_RIVAL_MS;
  for (;;) {
    registry.add(self);
    const others = registry.others();
    const rival = others.find(({ name }) => name === self.name);
    if (!rival) return;
    registry.remove(self);
    if (Date.now() > giveUpAt && !others.some(({ name }) => name === 'stopping')) {
      throw new Error(
        `Attache is already running on ${dataDir} (pid ${rival.pid}). ` +
          'Stop it, or give this copy another DATA_DIR and PORT.',
      );
    }
    await sleep(randomInt(50, 150), undefined, { signal });
  }
}

/** From now on another start waits for this one to end, instead of refusing. */
export function announceStop(registry: ProcessRegistry): void {
  registry.add({ name: 'stopping', pid: process.pid });
}

/** Stops the children of a launcher that was killed: Attache's own first, then the servers they use. */
export async function stopLeftovers(registry: ProcessRegistry): Promise<void> {
  const leftovers = registry.others();
  if (leftovers.length === 0) return;
  console.error(`Stopping what the last run left behind: ${leftovers.map(({ name }) => name).join(', ')}…`);
  const roles = leftovers.filter(({ name }) => name === 'api' || name === 'worker');
  for (const group of [roles, leftovers]) await Promise.all(group.map((entry) => stop(registry, entry)));
}

async function stop(registry: ProcessRegistry, entry: Entry): Promise<void> {
  for (const signal of [stopSignalOf(entry.name), 'SIGKILL']) {
    if (!registry.isAlive(entry)) return;
    try {
      process.kill(entry.pid, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
    const giveUpAt = Date.now() + STOP_TIMEOUT_MS;
    while (registry.isAlive(entry) && Date.now() < giveUpAt) await sleep(25);
  }
}
