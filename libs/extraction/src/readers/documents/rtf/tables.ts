// The tables at the start of an RTF file, to which its text refers by number.
import iconv from 'iconv-lite';
import { encodingOfCodePage } from '../../mail/code-pages.ts';
import {
  LIST_LEVELS,
  ListCounter,
  NumberedList,
  type ListLevel,
  type ListLevels,
} from '../markdown/list-counter.ts';
import { isSymbolFont } from '../markdown/symbol-fonts.ts';
import { patternOfCodes, styleOfCode } from '../word/number-formats.ts';
import { Group, wordOf, type RtfNode } from './syntax.ts';

const CHARSET_CODE_PAGES = new Map(
  Object.entries({
    77: 10000,
    128: 932,
    129: 949,
    134: 936,
    136: 950,
    161: 1253,
    162: 1254,
    163: 1258,
    177: 1255,
    178: 1256,
    186: 1257,
    204: 1251,
    222: 874,
    238: 1250,
    254: 437,
  }),
);

export class RtfTables {
  codePage = 1252;
  defaultFont: number | undefined;
  readonly fonts = new Map<number | undefined, { name: string; codePage: number | undefined }>();
  /** The first is usually undefined, which is the automatic colour. */
  colours: (string | undefined)[] = [];
  authors: string[] = [];
  readonly headingLevels = new Map<number | undefined, number>();
  readonly #definitions = new Map<number | undefined, { levels: ListLevels; counter: ListCounter }>();
  readonly #lists = new Map<number | undefined, NumberedList>();

  /** Tells whether the group was one of the tables. */
  add(group: Group): boolean {
    const { name, groups } = group;
    if (name === 'fonttbl') this.#addFonts(group);
    else if (name === 'colortbl') this.colours = entriesOf(group).map(colourOf);
    else if (name === 'revtbl')
      this.authors = groups.map((author) => this.plainText(author).replace(/;$/, ''));
    else if (name === 'stylesheet') for (const style of groups) this.#addStyle(style);
    else if (name === 'listtable') for (const list of group.findAll('list')) this.#addDefinition(list);
    else if (name === 'listoverridetable') for (const list of groups) this.#addList(list);
    else return false;
    return true;
  }

  /** `bytes` has one character for each byte. */
  decode(bytes: string, fontNumber?: number): string {
    const font = this.fonts.get(fontNumber ?? this.defaultFont);
    if (!/[\x80-\xff]/.test(bytes) || isSymbolFont(font?.name)) return bytes;
    const encoding = encodingOfCodePage(font?.codePage ?? this.codePage) ?? 'windows-1252';
    return iconv.decode(Buffer.from(bytes, 'latin1'), encoding);
  }

  /** The text directly in a small group, such as a name. */
  plainText(group: Group | undefined, fontNumber?: number): string {
    const pieces = group?.nodes.map((node, index, all) => {
      if (typeof node === 'string')
        return this.decode(wordOf(all[index - 1]) === 'u' ? node.slice(1) : node, fontNumber);
      return !(node instanceof Group) && node.word === 'u' ? String.fromCharCode(node.value ?? 0) : '';
    });
    return pieces?.join('') ?? '';
  }

  /** Counts a paragraph of a list and gives its label. Undefined if the file does not define the list. */
  nextLabel(listNumber: number | undefined, depth: number): string | undefined {
    const list = this.#lists.get(listNumber);
    return list?.levels[depth] && list.next(depth);
  }

  #addFonts(table: Group): void {
    for (const font of [...table.groups, ...entriesOf(table)]) {
      const codePage = font.value('cpg') ?? CHARSET_CODE_PAGES.get(String(font.value('fcharset')));
      const number = font.value('f');
      if (number !== undefined)
        this.fonts.set(number, { name: font.text.replace(/;[^]*/, '').trim(), codePage });
    }
  }

  #addStyle(style: Group): void {
    const [, title, level] = /^\s*(?:(title)|heading (\d));/i.exec(style.text) ?? [];
    if (title ?? level) this.headingLevels.set(style.value('s') ?? 0, Number(level ?? 1));
  }

  #addDefinition(list: Group): void {
    const levels = list
      .findAll('listlevel')
      .slice(0, LIST_LEVELS)
      .map((level) => this.#level(level));
    this.#definitions.set(list.value('listid'), { levels, counter: new ListCounter() });
  }

  #addList(override: Group): void {
    const definition = this.#definitions.get(override.value('listid'));
    if (!definition) return;
    const list = new NumberedList(definition.levels, definition.counter);
    override
      .findAll('lfolevel')
      .slice(0, LIST_LEVELS)
      .forEach((change, depth) => {
        const [level] = change.findAll('listlevel');
        if (level) list.levels[depth] = this.#level(level);
        if (change.value('listoverridestartat'))
          list.restarts.set(depth, (level ?? change).value('levelstartat') ?? 1);
      });
    this.#lists.set(override.value('ls') ?? -1, list);
  }

  #level(level: Group): ListLevel {
    // The label starts with its length, and ends with a semicolon.
    const label = this.plainText(level.findAll('leveltext')[0], level.value('f')).slice(1).replace(/;$/, '');
    return {
      style: styleOfCode(level.value('levelnfc') ?? level.value('levelnfcn') ?? 0),
      pattern: patternOfCodes(label),
      start: level.value('levelstartat') ?? 1,
      font: this.fonts.get(level.value('f'))?.name,
      isLegal: level.value('levellegal') === 1,
      restartsAfter: level.value('levelnorestart') ? 0 : undefined,
    };
  }
}

/** The entries of a table that parts them by semicolons instead of grouping them. */
function entriesOf(table: Group): Group[] {
  const entries = [new Group()];
  const add = (node: RtfNode) => entries.at(-1)?.nodes.push(node);
  for (const node of table.nodes) {
    if (typeof node !== 'string') add(node);
    else {
      node.split(';').forEach((text, index) => {
        if (index > 0) entries.push(new Group());
        add(text);
      });
    }
  }
  return entries;
}

function colourOf(entry: Group): string | undefined {
  const channels = ['red', 'green', 'blue'].map((name) => entry.value(name));
  return channels.includes(undefined) ? undefined : `rgb(${channels.join(',')})`;
}
