import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { stopSignalOf } from '../servers/service.ts';
import { STOP_TIMEOUT_MS } from '../servers/supervisor.ts';
import type { Entry, ProcessLedger } from './process-ledger.ts';

/** Long enough for a launcher whose `npm start` was just killed to notice, and to announce its stop. */
const PATIENCE_MS = 1500;
const self = { name: 'launcher', pid: process.pid };

/**
 * Makes this process the only launcher of a DATA_DIR. Each contender writes its entry before it looks for
 * others, so two can both step back, but never both go on.
 */
export async function claim(ledger: ProcessLedger, dataDir: string, signal: AbortSignal): Promise<void> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  for (;;) {
    ledger.add(self);
    const others = ledger.others();
    const rival = others.find(({ name }) => name === self.name);
    if (!rival) return;
    ledger.remove(self);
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
export function announceStop(ledger: ProcessLedger): void {
  ledger.add({ name: 'stopping', pid: process.pid });
}

/** Stops the children of a launcher that was killed: Attache's own first, then the servers they use. */
export async function stopLeftovers(ledger: ProcessLedger): Promise<void> {
  const leftovers = ledger.others();
  if (leftovers.length === 0) return;
  console.error(`Stopping what the last run left behind: ${leftovers.map(({ name }) => name).join(', ')}…`);
  const roles = leftovers.filter(({ name }) => name === 'api' || name === 'worker');
  for (const group of [roles, leftovers]) await Promise.all(group.map((entry) => stop(ledger, entry)));
}

async function stop(ledger: ProcessLedger, entry: Entry): Promise<void> {
  for (const signal of [stopSignalOf(entry.name), 'SIGKILL']) {
    if (!ledger.isAlive(entry)) return;
    try {
      process.kill(entry.pid, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
    const giveUpAt = Date.now() + STOP_TIMEOUT_MS;
    while (ledger.isAlive(entry) && Date.now() < giveUpAt) await sleep(25);
  }
}
