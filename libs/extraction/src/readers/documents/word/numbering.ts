import { LIST_LEVELS, ListCounter, NumberedList, type ListLevel } from '../markdown/list-counter.ts';
import { styleOfSample } from '../markdown/number-styles.ts';
import type { Role } from '../markdown/text-flow.ts';
import { integer, type XmlElement } from '../xml.ts';
import { isOn, type ParagraphFormat, type WordStyles } from './styles.ts';

interface List {
  numbers: NumberedList;
  /** The depths that paragraph styles stand for. */
  styleDepths: Map<string | undefined, number>;
}

/** The numbers and bullets of a docx. */
export class WordNumbering {
  readonly #instances: Map<string | undefined, XmlElement>;
  readonly #definitions: Map<string | undefined, XmlElement>;
  readonly #styles: WordStyles;
  readonly #lists = new Map<string, List>();
  readonly #counters = new Map<XmlElement | undefined, ListCounter>();

  constructor(numbering: XmlElement | undefined, styles: WordStyles) {
    const byId = (name: string) =>
      new Map(numbering?.childrenNamed(name).map((it) => [it.attributes[`${name}Id`], it]));
    this.#instances = byId('num');
    this.#definitions = byId('abstractNum');
    this.#styles = styles;
  }

  /** Counts a paragraph, if it is in a list, and gives its label. */
  next({ listId, listDepth }: ParagraphFormat, styleId: string | undefined): Role {
    if (listId === undefined || listId === '0' || !this.#instances.has(listId)) return {};
    const { numbers, styleDepths } = this.#lists.get(listId) ?? this.#define(listId);
    const depth = listDepth ?? styleDepths.get(styleId) ?? 0;
    return { label: numbers.next(depth), depth };
  }

  #define(listId: string): List {
    const definition = this.#definitionOf(listId);
    const counter = this.#counters.get(definition) ?? new ListCounter();
    const list: List = { numbers: new NumberedList([], counter), styleDepths: new Map() };
    const overrides = this.#instances.get(listId)?.childrenNamed('lvlOverride') ?? [];
    for (const element of [...(definition?.childrenNamed('lvl') ?? []), ...overrides]) {
      const depth = integer(element.attributes.ilvl) ?? 0;
      if (depth < 0 || depth >= LIST_LEVELS) continue;
      const level = element.name === 'lvl' ? element : element.child('lvl');
      if (level) list.numbers.levels[depth] = listLevel(level);
      if (level?.child('pStyle')) list.styleDepths.set(level.value('pStyle'), depth);
      const start = integer(element.value('startOverride'));
      if (start !== undefined) list.numbers.restarts.set(depth, start);
    }
    this.#counters.set(definition, counter);
    this.#lists.set(listId, list);
    return list;
  }

  #definitionOf(listId: string): XmlElement | undefined {
    const direct = (id: string | undefined) =>
      this.#definitions.get(this.#instances.get(id)?.value('abstractNumId'));
    // A definition may only point to a list style, whose own list has the levels.
    const style = direct(listId)?.value('numStyleLink');
    return (style ? direct(this.#styles.named(style).paragraph.listId) : undefined) ?? direct(listId);
  }
}

function listLevel(level: XmlElement): ListLevel {
  const { val = 'decimal', format = '' } = level.find('numFmt')?.attributes ?? {};
  return {
    style: val === 'custom' ? styleOfSample(format) : val,
    pattern: level.value('lvlText') ?? '',
    start: integer(level.value('start')) ?? 0,
    font: level.find('rFonts')?.attributes.ascii,
    isLegal: isOn(level.child('isLgl')),
    restartsAfter: integer(level.value('lvlRestart')),
  };
}
