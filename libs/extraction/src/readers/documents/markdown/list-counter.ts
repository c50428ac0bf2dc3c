import { spellNumber } from './number-styles.ts';
import { bullet } from './symbol-fonts.ts';

/** Word has nine levels and OpenDocument ten. */
export const LIST_LEVELS = 10;
const LONGEST_PATTERN = 200;

export interface ListLevel {
  /** A name that `spellNumber` knows, or `bullet`. */
  style: string;
  /** The label, with `%1` for the number of the first level and so on. For a bullet, its character. */
  pattern: string;
  start: number;
  font?: string | undefined;
  /** Legal numbering shows the numbers of all levels in digits: Section 2.01 under Article II. */
  isLegal?: boolean;
  /** The count starts again after an item of this level or a higher one, from 1. With 0 it never does. */
  restartsAfter?: number | undefined;
}

export type ListLevels = (ListLevel | undefined)[];

/** Counts the items of one list with several levels. Depths count from 0. */
export class ListCounter {
  readonly #counts: (number | undefined)[] = [];

  /** Makes `number` the next one at this depth. */
  restart(depth: number, number: number): void {
    this.#counts[depth] = number - 1;
  }

  /** Counts one item, and gives its label. */
  next(levels: ListLevels, depth: number): string {
    const level = levels[depth];
    if (!level) return bullet();
    const counts = this.#counts;
    for (let above = 0; above < depth; above++) counts[above] ??= levels[above]?.start ?? 1;
    counts[depth] = (counts[depth] ?? level.start - 1) + 1;
    for (let below = depth + 1; below < counts.length; below++) {
      if (depth < (levels[below]?.restartsAfter ?? below)) counts[below] = undefined;
    }
    if (level.style === 'bullet') return bullet(level.pattern, level.font);
    const label = level.pattern.slice(0, LONGEST_PATTERN).replace(/%(10|[1-9])/g, (_, place: string) => {
      const { style = 'decimal', start = 1 } = levels[Number(place) - 1] ?? {};
      const isInDigits = level.isLegal && !style.startsWith('decimalZero');
      return spellNumber(counts[Number(place) - 1] ?? start, isInDigits ? 'decimal' : style);
    });
    return label.trim();
  }
}

/** A list as Word has it. Lists with the same definition share their count, unless one starts it again. */
export class NumberedList {
  readonly levels: ListLevels;
  /** The numbers that depths start again from, the first time this list uses them. */
  readonly restarts = new Map<number, number>();
  readonly #counter: ListCounter;

  constructor(levels: ListLevels = [], counter = new ListCounter()) {
    this.levels = [...levels];
    this.#counter = counter;
  }

  next(depth: number): string {
    const restart = this.restarts.get(depth);
    if (restart !== undefined) this.#counter.restart(depth, restart);
    this.restarts.delete(depth);
    return this.#counter.next(this.levels, depth);
  }
}
