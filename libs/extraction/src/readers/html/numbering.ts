import { Parser } from 'htmlparser2';
import { spellNumber } from '../documents/markdown/number-styles.ts';
import { integer } from '../documents/xml.ts';
import type { PageElement } from './selectors.ts';
import type { Declarations } from './style-sheet.ts';

const TYPES = new Map(
  Object.entries({ '1': 'decimal', a: 'lower-alpha', A: 'upper-alpha', i: 'lower-roman', I: 'upper-roman' }),
);
const BULLETS = new Set(['disc', 'circle', 'square']);
const NOT_A_TYPE = /\b(inside|outside|inherit|initial|unset|none)\b|url\([^)]*\)/g;
const CONTENT = /"([^"]*)"|'([^']*)'|(counters?)\(([^)]*)\)/g;

/** Gives the markers of one `ol` or `ul`. */
export class HtmlList {
  readonly #style: string;
  readonly #step: number;
  #next: number;

  /** A reversed list counts down from its `length`. */
  constructor({ name, attributes }: PageElement, css: Declarations, length: number | undefined) {
    this.#style = styleOf(attributes.type, css) ?? (name === 'ol' ? 'decimal' : 'disc');
    this.#step = attributes.reversed === undefined ? 1 : -1;
    this.#next = integer(attributes.start) ?? length ?? 1;
  }

  marker({ attributes }: PageElement, css: Declarations): string {
    const number = integer(attributes.value) ?? this.#next;
    this.#next = number + this.#step;
    const style = styleOf(attributes.type, css) ?? this.#style;
    return BULLETS.has(style) || /^['"]/.test(style) ? '-' : `${spellNumber(number, style)}.`;
  }
}

function styleOf(type: string | undefined, css: Declarations): string | undefined {
  return css['list-style']?.replace(NOT_A_TYPE, '').trim() || TYPES.get(type ?? '');
}

/** The number of items in each reversed list, by where its tag starts. It is needed before they are read. */
export function reversedListLengths(html: string): Map<number, number> {
  const lengths = new Map<number, number>();
  if (!/<ol\s[^<>]*reversed/i.test(html)) return lengths;
  const open: (number | undefined)[] = [];
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        const list = open.at(-1);
        if (name === 'li' && list !== undefined) lengths.set(list, (lengths.get(list) ?? 0) + 1);
        if (name === 'ol' || name === 'ul')
          open.push('reversed' in attributes ? parser.startIndex : undefined);
      },
      onclosetag(name) {
        if (name === 'ol' || name === 'ul') open.pop();
      },
    },
    { recognizeSelfClosing: true },
  );
  parser.end(html);
  return lengths;
}

/** CSS counters, with which style sheets number clauses and headings. */
export class Counters {
  /** For each name, the nested counters that are in scope. Each lasts until the element `owner` ends. */
  readonly #counters = new Map<string, { value: number; owner: PageElement | undefined }[]>();

  update(css: Declarations, { parent }: PageElement): void {
    for (const [name, value] of changes(css['counter-reset'], 0)) {
      const nested = this.#counters.get(name) ?? [];
      if (nested.at(-1)?.owner === parent) nested.pop();
      nested.push({ value, owner: parent });
      this.#counters.set(name, nested);
    }
    for (const [name, step] of changes(css['counter-increment'], 1)) {
      const counter = this.#counters.get(name)?.at(-1);
      if (counter) counter.value += step;
      else this.#counters.set(name, [{ value: step, owner: parent }]);
    }
  }

  leave(element: PageElement): void {
    for (const nested of this.#counters.values()) if (nested.at(-1)?.owner === element) nested.pop();
  }

  /** The text of a `content` property that shows counters. */
  text(content: string | undefined): string {
    if (!content?.includes('counter')) return '';
    const pieces = Array.from(content.matchAll(CONTENT), ([, double, single, call, inside = '']) => {
      if (!call)
        return (double ?? single ?? '').replace(/\\([\da-f]{1,4}) ?/gi, (_, hex: string) =>
          String.fromCharCode(parseInt(hex, 16)),
        );
      const [name = '', ...rest] = inside.split(',').map((it) => it.trim());
      const values = this.#counters.get(name)?.map(({ value }) => value) ?? [0];
      if (call === 'counter') return spellNumber(values.at(-1) ?? 0, rest[0] ?? '');
      return values.map((value) => spellNumber(value, rest[1] ?? '')).join(rest[0]?.slice(1, -1));
    });
    return pieces.join('').trim();
  }
}

function changes(declared: string | undefined, usual: number): [string, number][] {
  if (!declared || declared === 'none') return [];
  return Array.from(declared.matchAll(/([a-z_][\w-]*)(?:\s+(-?\d{1,9}))?/gi), ([, name = '', value]) => [
    name,
    Number(value ?? usual),
  ]);
}
