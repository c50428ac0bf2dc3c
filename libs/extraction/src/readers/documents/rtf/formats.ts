import { BLACK, visibilityOf } from '../markdown/colours.ts';
import type { TextStyle } from '../markdown/paragraph.ts';
import type { Change } from '../markdown/tracked-changes.ts';
import type { Control } from './syntax.ts';
import type { RtfTables } from './tables.ts';

/** The values of the control words in force, which last until their group ends. */
export interface Formats {
  character: Partial<Record<string, number>>;
  paragraph: Partial<Record<string, number>>;
  /** How many bytes after `\u` spell the same character for older readers. */
  fallbackBytes: number;
  link?: string | undefined;
}

const words = (list: string) => new Set(list.split(' '));
const CHARACTER_WORDS = words(
  'b i strike striked v f cf highlight chcbpat cb up dn super sub deleted revised revauth revauthdel mvf mvt mvauth',
);
const PARAGRAPH_WORDS = words('s outlinelevel ls ilvl intbl itap cbpat');
/** Outline level 9 is body text. */
const DEEPEST_OUTLINE_LEVEL = 8;

export const CHARACTERS = new Map(
  Object.entries({
    tab: '\t',
    line: '\n',
    emdash: '—',
    endash: '–',
    emspace: ' ',
    enspace: ' ',
    qmspace: ' ',
    bullet: '•',
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
    '~': '\xa0',
    _: '-',
    zwj: '\u200d',
    zwnj: '\u200c',
  }),
);

export function plainFormats(): Formats {
  return { character: {}, paragraph: {}, fallbackBytes: 1 };
}

/** Formats are never changed in place, so that a group can simply return to those it began with. */
export function applyControl(formats: Formats, { word, value = 1 }: Control): Formats {
  const { character, paragraph } = formats;
  if (word === 'plain') return { ...formats, character: {} };
  if (word === 'pard') return { ...formats, paragraph: {} };
  if (word === 'uc') return { ...formats, fallbackBytes: value };
  if (word === 'nosupersub') return { ...formats, character: { ...character, super: 0, sub: 0 } };
  if (CHARACTER_WORDS.has(word)) return { ...formats, character: { ...character, [word]: value } };
  return PARAGRAPH_WORDS.has(word) ? { ...formats, paragraph: { ...paragraph, [word]: value } } : formats;
}

/** `page` is the colour behind text that has no shading of its own, if it is known. */
export function textStyle(
  { character, paragraph, link }: Formats,
  tables: RtfTables,
  page: string | undefined,
  hasBackdrop: boolean,
): TextStyle {
  const colour = (number: number | undefined) => (number === undefined ? undefined : tables.colours[number]);
  const highlight = character.highlight ? colour(character.highlight) : undefined;
  const behind = highlight ?? colour(character.chcbpat ?? character.cb) ?? colour(paragraph.cbpat);
  return {
    bold: Boolean(character.b),
    italic: Boolean(character.i),
    struck: Boolean(character.strike) || Boolean(character.striked),
    hidden: Boolean(character.v),
    ...visibilityOf(colour(character.cf) ?? (highlight && BLACK), behind, page, hasBackdrop),
    shift: character.super || character.up ? 'super' : character.sub || character.dn ? 'sub' : undefined,
    font: tables.fonts.get(character.f ?? tables.defaultFont)?.name,
    link,
    change: changeOf(character, tables.authors),
  };
}

export function tableDepth({ itap, intbl }: Formats['paragraph']): number {
  return itap || (intbl ?? 0);
}

export function headingLevel(
  { s, outlinelevel }: Formats['paragraph'],
  tables: RtfTables,
): number | undefined {
  const isHeading = outlinelevel !== undefined && outlinelevel >= 0 && outlinelevel <= DEEPEST_OUTLINE_LEVEL;
  return isHeading ? outlinelevel + 1 : tables.headingLevels.get(s);
}

function changeOf(character: Formats['character'], authors: string[]): Change | undefined {
  const { deleted, revised, mvf, mvt, revauth, revauthdel, mvauth } = character;
  if (deleted) return { kind: 'deleted', author: authors[revauthdel ?? revauth ?? -1] };
  if (mvf || mvt) return { kind: mvf ? 'deleted' : 'inserted', author: authors[mvauth ?? -1], isMove: true };
  return revised ? { kind: 'inserted', author: authors[revauth ?? -1] } : undefined;
}
