import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** A small disk of its own for the spool, so that it can be filled without harm. Only root can mount one. */
export class SpoolDisk {
  readonly isMounted: boolean;
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
    mkdirSync(folder);
    this.isMounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=96m', 'tmpfs', folder]).status === 0;
  }

  /** Call it often, since the space of each deleted file comes free again. */
  fill() {
    try {
      for (;;) appendFileSync(join(this.#folder, 'filling'), Buffer.alloc(2 ** 20));
    } catch (error) {
      if (error.code !== 'ENOSPC') throw error;
    }
  }

  empty() {
    rmSync(join(this.#folder, 'filling'));
  }

  unmount() {
    if (this.isMounted) spawnSync('umount', ['--lazy', this.#folder]);
  }
}
