import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/**
 * Reads ranges of a local file at once. Finding one's way in a container takes many small reads,
 * and a trip to the thread pool costs far more than each of them.
 */
export class FileReader implements Disposable {
  readonly size: number;
  #descriptor: number;

  constructor(path: string) {
    this.#descriptor = openSync(path, 'r');
    this.size = fstatSync(this.#descriptor).size;
  }

  /** Gives fewer bytes than asked for where the file ends first. A long scan can pass a `buffer` to reuse. */
  readonly read = (position: number, length: number, buffer?: Buffer): Buffer => {
    if (position >= this.size) return Buffer.alloc(0);
    const wanted = Math.min(length, this.size - position);
    const bytes = buffer ?? Buffer.allocUnsafe(wanted);
    return bytes.subarray(0, readSync(this.#descriptor, bytes, 0, wanted, position));
  };

  [Symbol.dispose](): void {
    if (this.#descriptor < 0) return;
    closeSync(this.#descriptor);
    // The number may be given to another file, which a late read must not reach.
    this.#descriptor = -1;
  }
}
