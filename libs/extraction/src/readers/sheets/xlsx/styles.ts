import type { SavedStyle } from '../formats/cell-styles.ts';
import { attribute } from '../xml-scanner.ts';
import { scanXml } from '../xml-text.ts';
import { isSwitchedOn } from './rich-text.ts';

const LISTS = new Set(['numFmts', 'fonts', 'cellXfs', 'dxfs']);

const formatIdOf = attribute('numFmtId');
const fontOf = attribute('fontId');

export async function readStyles(chunks: Iterable<Buffer> | AsyncIterable<Buffer>) {
  const styles: SavedStyle[] = [];
  const patterns = new Map<number, string>();
  const isFontStruck: boolean[] = [];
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
      else if (name === 'strike' && isSwitchedOn(attributes)) {
        if (list === 'fonts') isFontStruck[isFontStruck.length - 1] = true;
        strikesByRule ||= list === 'dxfs';
      } else if (list === 'cellXfs' && name === 'xf') {
        const isStruck = isFontStruck[Number(fontOf(attributes) ?? 0)] ?? false;
        styles.push({ formatId: Number(formatIdOf(attributes) ?? 0), isStruck });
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
