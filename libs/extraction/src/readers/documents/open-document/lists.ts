import { LIST_LEVELS, ListCounter, type ListLevel, type ListLevels } from '../markdown/list-counter.ts';
import { styleOfSample } from '../markdown/number-styles.ts';
import { integer, type XmlElement } from '../xml.ts';
import type { OdfStyles } from './styles.ts';

/** The counts of an OpenDocument file's lists, which a later list can take up again. */
export class OdfLists {
  readonly headings = new ListCounter();
  readonly #styles: OdfStyles;
  readonly #levels = new Map<XmlElement, ListLevels>();
  readonly #byId = new Map<string | undefined, ListCounter>();
  readonly #lastOfStyle = new Map<string | undefined, ListCounter>();

  constructor(styles: OdfStyles) {
    this.#styles = styles;
  }

  /** The counter for a list that lies in no other. */
  counterFor({ attributes }: XmlElement): ListCounter {
    const { id = attributes['list-id'], 'style-name': style } = attributes;
    const earlier =
      this.#byId.get(attributes['continue-list'] ?? attributes['list-id']) ??
      (attributes['continue-numbering'] === 'true' ? this.#lastOfStyle.get(style) : undefined);
    const counter =
      earlier ??
      (style && style === this.#styles.outline?.attributes.name ? this.headings : new ListCounter());
    if (id) this.#byId.set(id, counter);
    this.#lastOfStyle.set(style, counter);
    return counter;
  }

  levels(style: XmlElement | undefined): ListLevels {
    if (!style) return [];
    const known = this.#levels.get(style);
    if (known) return known;
    const levels: ListLevels = [];
    for (const element of style.elements) {
      const level = integer(element.attributes.level) ?? 0;
      if (level >= 1 && level <= LIST_LEVELS) levels[level - 1] = this.#level(element, level);
    }
    this.#levels.set(style, levels);
    return levels;
  }

  #level(element: XmlElement, level: number): ListLevel {
    const { attributes } = element;
    const { 'num-format': sample = '', 'num-prefix': prefix = '', 'num-suffix': suffix = '' } = attributes;
    if (/-(bullet|image)$/.test(element.name)) {
      return {
        style: 'bullet',
        pattern: attributes['bullet-char'] ?? '',
        start: 1,
        font: this.#styles.textFormat(element).font,
      };
    }
    const shown = Math.max(1, Math.min(integer(attributes['display-levels']) ?? 1, level));
    const places = Array.from({ length: shown }, (_, index) => `%${level - shown + index + 1}`).join('.');
    const isAlphabetic = /^a$/i.test(sample) && attributes['num-letter-sync'] !== 'true';
    return {
      style: !sample
        ? 'none'
        : isAlphabetic
          ? `${sample === 'a' ? 'lower' : 'upper'}-alpha`
          : styleOfSample(sample),
      pattern:
        attributes['num-list-format']?.replace(/%(\d+)%/g, '%$1') ?? prefix + (sample && places) + suffix,
      start: integer(attributes['start-value']) ?? 1,
      isLegal: attributes['is-legal'] === 'true',
    };
  }
}
