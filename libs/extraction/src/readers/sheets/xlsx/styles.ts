import type { SavedStyle } from '../formats/cell-styles.ts';
import { WHITE_IN_PALETTE } from '../xls/binary-values.ts';
import { attribute } from '../xml-scanner.ts';
import { scanXml } from '../xml-text.ts';
import { isSwitchedOn } from './rich-text.ts';

const LISTS = new Set(['numFmts', 'fonts', 'fills', 'cellXfs', 'dxfs']);

const formatIdOf = attribute('numFmtId');
const fontOf = attribute('fontId');
const fillOf = attribute('fillId');

export async function readStyles(chunks: Iterable<Buffer> | AsyncIterable<Buffer>) {
  const styles: SavedStyle[] = [];
  const patterns = new Map<number, string>();
  const isFontStruck: boolean[] = [];
  const whiteFonts = new Set<number>();
  const isFilled: boolean[] = [];
  let strikesByRule = false;
  // The same tags occur in several lists, with different meanings.
  let list = '';
  // Some programs save a style twice: in their own terms, and as a fallback for all others.
  let inChoice = false;
  await scanXml(chunks, {
    open(name, attributes) {
      inChoice ||= name === 'Choice';
      if (inChoice) return;
      if (LISTS.has(name)) list = name;
      else if (list === 'fonts' && name === 'font') isFontStruck.push(false);
      else if (list === 'fonts' && name === 'color' && isWhiteColour(attributes))
        whiteFonts.add(isFontStruck.length - 1);
      else if (list === 'fills' && name === 'fill') isFilled.push(false);
      else if (list === 'fills' && (name === 'fgColor' || name === 'stop'))
        isFilled[isFilled.length - 1] ||= !isWhiteColour(attributes);
      else if (name === 'strike' && isSwitchedOn(attributes)) {
        if (list === 'fonts') isFontStruck[isFontStruck.length - 1] = true;
        strikesByRule ||= list === 'dxfs';
      } else if (list === 'cellXfs' && name === 'xf') {
        const font = Number(fontOf(attributes) ?? 0);
        const isStruck = isFontStruck[font] ?? false;
        const isWhite = whiteFonts.has(font) && !isFilled[Number(fillOf(attributes) ?? 0)];
        styles.push({ formatId: Number(formatIdOf(attributes) ?? 0), isStruck, isWhite });
      } else if (list === 'numFmts' && name === 'numFmt') {
        patterns.set(Number(formatIdOf(attributes)), attribute('formatCode')(attributes) ?? '');
      }
    },
    close(name) {
      if (name === 'Choice') inChoice = false;
      if (name === list) list = '';
    },
  });
  return { styles, patterns, strikesByRule };
}

/** The first colour of a theme is that of the empty sheet. */
function isWhiteColour(attributes: string): boolean {
  const read = (name: string) => attribute(name)(attributes);
  if (Number(read('tint') ?? 0) < 0) return false;
  return (
    /^(?:..)?f{6}$/i.test(read('rgb') ?? '') ||
    read('theme') === '0' ||
    WHITE_IN_PALETTE.has(Number(read('indexed')))
  );
}
