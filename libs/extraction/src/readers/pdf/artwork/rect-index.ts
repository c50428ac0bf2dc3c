import type { Rect } from '../layout/geometry.ts';
import { heightOf, meet } from './rects.ts';

const BANDS = 64;

/** Finds the things that meet a rectangle without testing all of a page's, by sorting them into level bands. */
export class RectIndex<Item extends { rect: Rect }> {
  readonly #page: Rect;
  readonly #bands: (Item[] | undefined)[] = [];

  constructor(page: Rect, items: Item[]) {
    this.#page = page;
    for (const item of items)
      for (let band = this.#bandAt(item.rect.bottom); band <= this.#bandAt(item.rect.top); band++)
        (this.#bands[band] ??= []).push(item);
  }

  /** In no particular order. */
  meeting(rect: Rect): Item[] {
    const found: Item[] = [];
    const first = this.#bandAt(rect.bottom);
    for (let band = first, last = this.#bandAt(rect.top); band <= last; band++) {
      for (const item of this.#bands[band] ?? []) {
        if (meet(item.rect, rect) && (band === first || band === this.#bandAt(item.rect.bottom)))
          found.push(item);
      }
    }
    return found;
  }

  #bandAt(y: number): number {
    const band = Math.floor(((y - this.#page.bottom) / heightOf(this.#page)) * BANDS);
    return Math.max(0, Math.min(BANDS - 1, band));
  }
}
