import { hash } from 'node:crypto';

/** Choices that are the same for the same seed. */
export class Dice {
  readonly #seed: string;
  #throws = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** From 0 up to, and without, `end`. */
  below(end: number): number {
    return hash('sha256', `${this.#seed} ${this.#throws++}`, 'buffer').readUInt32BE() % end;
  }

  pick<Item>(items: Item[]): Item | undefined {
    return items[this.below(items.length || 1)];
  }
}
