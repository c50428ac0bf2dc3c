import { mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { startTimeOf } from './start-time.ts';

export interface Entry {
  name: string;
  pid: number;
}

/**
 * The processes that belong to one DATA_DIR, recorded so that the next start finds them after a crash.
 * An entry is a link `NAME.PID` to the time at which the process started, because a link is written in one step.
 */
export class ProcessRegistry {
  readonly #folder: string;

  constructor(dataDir: string) {
    this.#folder = join(dataDir, 'processes');
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
  }

  add(entry: Entry): void {
    const startTime = startTimeOf(entry.pid);
    this.remove(entry);
    if (startTime) symlinkSync(startTime, this.#pathOf(entry));
  }

  remove(entry: Entry): void {
    rmSync(this.#pathOf(entry), { force: true });
  }

  /** The recorded processes that still run, apart from this one. The dead are forgotten. */
  others(): Entry[] {
    const entries = readdirSync(this.#folder).map((file) => {
      const [name = '', pid] = file.split('.');
      return { name, pid: Number(pid) };
    });
    const dead = entries.filter((entry) => !this.isAlive(entry));
    for (const entry of dead) this.remove(entry);
    return entries.filter((entry) => !dead.includes(entry) && entry.pid !== process.pid);
  }

  isAlive(entry: Entry): boolean {
    try {
      return readlinkSync(this.#pathOf(entry)) === startTimeOf(entry.pid);
    } catch {
      return false; // Its owner has just removed it.
    }
  }

  #pathOf({ name, pid }: Entry): string {
    return join(this.#folder, `${name}.${pid}`);
  }
}
