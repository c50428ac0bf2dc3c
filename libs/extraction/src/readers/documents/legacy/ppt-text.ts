// The text of a shape in a PowerPoint 97 to 2003 file. The layout is that of [MS-PPT].
import { wideText } from '../../../wide-text.ts';
import type { Findings } from '../markdown/findings.ts';
import { Paragraph, type TextStyle } from '../markdown/paragraph.ts';
import { bullet, drawnText } from '../markdown/symbol-fonts.ts';
import type { TextFlow } from '../markdown/text-flow.ts';
import { SlideNumbering, type AutoNumber } from '../slides/slide-numbering.ts';
import {
  CHARACTER_FIELDS,
  NUMBERING_FIELDS,
  PARAGRAPH_FIELDS,
  readFormat,
  type Format,
} from './ppt-formats.ts';
import { Cursor, type BinaryRecord } from './records.ts';

export const TEXT = {
  header: 0x0f9f,
  wide: 0x0fa0,
  formats: 0x0fa1,
  narrow: 0x0fa8,
  numbering: 0x0fac,
  action: 0x0ff2,
  actionRange: 0x0fdf,
};
const TITLE_KINDS = new Set([0, 6]);
/** The kinds of text whose paragraphs have bullets unless they say otherwise. */
const BODY_KINDS = new Set([1, 7, 8]);

const FLAG = { bold: 0x1, italic: 0x2, struck: 0x100, numberingShift: 10 };
/** The ways of numbering, in the order of their codes, by the names that a pptx has for them. */
const SCHEMES = (
  'alphaLcPeriod alphaUcPeriod arabicParenR arabicPeriod romanLcParenBoth romanLcParenR romanLcPeriod romanUcPeriod ' +
  'alphaLcParenBoth alphaLcParenR alphaUcParenBoth alphaUcParenR arabicParenBoth arabicPlain romanUcParenBoth romanUcParenR ' +
  'ea1ChsPlain ea1ChsPeriod circleNumDbPlain circleNumWdWhitePlain circleNumWdBlackPlain ea1ChtPlain ea1ChtPeriod'
).split(' ');

type Stretch = Format & { end: number };

/** What texts refer to by number. */
export interface TextSources {
  findings: Findings;
  fonts: string[];
  links: Map<number | undefined, string | undefined>;
}

/** The records of one text, which start with its header. */
export class PptText {
  readonly text: string;
  readonly isTitle: boolean;
  readonly #hasBullets: boolean;
  readonly #records: BinaryRecord[];

  constructor(records: BinaryRecord[]) {
    this.#records = records;
    const kind = this.#data(TEXT.header)?.readUInt32LE() ?? -1;
    this.isTitle = TITLE_KINDS.has(kind);
    this.#hasBullets = BODY_KINDS.has(kind);
    const wide = this.#data(TEXT.wide);
    this.text = wide ? wideText(wide) : (this.#data(TEXT.narrow)?.toString('latin1') ?? '');
  }

  write(flow: TextFlow, { fonts, links, findings }: TextSources): void {
    const formats = new Cursor(this.#data(TEXT.formats) ?? Buffer.alloc(0));
    const paragraphs = this.#stretches(formats, () => ({
      depth: formats.number(2),
      ...readFormat(formats, PARAGRAPH_FIELDS),
    }));
    const runs = this.#stretches(formats, () => readFormat(formats, CHARACTER_FIELDS));
    const autoNumbers = this.#autoNumbers();
    const linked = this.#links(links);
    const numbering = new SlideNumbering();
    const paragraph = new Paragraph(findings);
    let start = 0;
    for (const line of this.text.split('\r')) {
      const format = stretchAt(paragraphs, start);
      const autoNumber = autoNumbers[((stretchAt(runs, start)?.flags ?? 0) >> FLAG.numberingShift) & 0xf];
      for (let at = start, end = start + line.length; at < end;) {
        const run = stretchAt(runs, at);
        const link = linked.find((it) => it.end > at);
        const address = link && link.start <= at ? link.address : undefined;
        const linkEdge = link && (link.start <= at ? link.end : link.start);
        const text = this.text
          .slice(at, (at = Math.min(end, run?.end ?? end, linkEdge ?? end)))
          .replaceAll('\v', '\n');
        paragraph.add(
          text.replace(/[\uf020-\uf0ff]+/g, (codes) => drawnText(codes, fonts[run?.symbolFont ?? -1])),
          { ...styleOf(run, fonts), link: address },
        );
      }
      start += line.length + 1;
      if (this.isTitle) paragraph.add(' ');
      if (this.isTitle || !paragraph.hasText) continue;
      const {
        depth = 0,
        mask = 0,
        bulletFlags = 0,
        bullet: sign = 0,
        bulletFont = -1,
      }: Format = format ?? {};
      const isItem = mask & 1 ? (bulletFlags & 1) === 1 : this.#hasBullets;
      const label =
        numbering.next(depth, isItem ? autoNumber : undefined) ??
        (isItem ? bullet(String.fromCharCode(sign), fonts[bulletFont]) : undefined);
      paragraph.writeTo(flow, { label, depth });
    }
    paragraph.writeTo(flow, { heading: this.isTitle ? 2 : undefined });
  }

  #data(type: number): Buffer | undefined {
    return this.#records.find((record) => record.type === type)?.data;
  }

  /** Formats cover the text and one character more. The last comes first here, so that passed ones can be popped. */
  #stretches(cursor: Cursor, read: () => Format): Stretch[] {
    const stretches: Stretch[] = [];
    for (let end = 0; end <= this.text.length && !cursor.isAtEnd;) {
      end += cursor.number(4);
      stretches.push({ ...read(), end });
    }
    return stretches.reverse();
  }

  /** A link is an action, followed by the range of the text that starts it. */
  #links(addresses: TextSources['links']) {
    return this.#records.flatMap(({ type, data }, index) => {
      const action = this.#records[index - 1];
      if (type !== TEXT.actionRange || action?.type !== TEXT.action) return [];
      const address = addresses.get(action.children[0]?.data.readUInt32LE(4));
      return [{ start: data.readUInt32LE(0), end: data.readUInt32LE(4), address }];
    });
  }

  #autoNumbers(): (AutoNumber | undefined)[] {
    const all: (AutoNumber | undefined)[] = [];
    for (const cursor = new Cursor(this.#data(TEXT.numbering) ?? Buffer.alloc(0)); !cursor.isAtEnd;) {
      const {
        isNumbered,
        scheme = SCHEMES.indexOf('arabicPeriod'),
        start = 1,
      }: Format = NUMBERING_FIELDS.map((fields) => readFormat(cursor, fields))[0] ?? {};
      all.push(isNumbered ? { scheme: SCHEMES[scheme] ?? 'arabicPeriod', start } : undefined);
    }
    return all;
  }
}

function stretchAt(remaining: Stretch[], position: number): Stretch | undefined {
  while ((remaining.at(-1)?.end ?? Infinity) <= position) remaining.pop();
  return remaining.at(-1);
}

function styleOf(format: Format | undefined, fonts: string[]): TextStyle {
  const { mask = 0, flags = 0, font = -1, raise = 0 }: Format = format ?? {};
  const isOn = (flag: number) => (mask & flags & flag) !== 0;
  // The height is a signed number of 16 bits.
  const shift = raise === 0 ? undefined : raise < 0x8000 ? 'super' : 'sub';
  return {
    bold: isOn(FLAG.bold),
    italic: isOn(FLAG.italic),
    struck: isOn(FLAG.struck),
    font: fonts[font],
    shift,
  };
}
