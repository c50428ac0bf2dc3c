import { Parser } from 'htmlparser2';
import type { Line, Word } from './line.ts';

/** The lines in hOCR, which is the only output of the Tesseract program that has baselines and text sizes. */
export function linesOfHocr(hocr: string): Line[] {
  const lines: Line[] = [];
  let word: Word | undefined;
  new Parser({
    onopentag(name, { class: kind, title = '' }) {
      if (name !== 'span') return;
      const [x0 = 0, top = 0, x1 = 0, bottom = 0] = property(title, 'bbox');
      if (kind === 'ocrx_word') {
        word = { text: '', confidence: property(title, 'x_wconf')[0] ?? 0, bbox: { x0, x1 } };
        lines.at(-1)?.words.push(word);
        return;
      }
      const [slope = 0, offset = 0] = property(title, 'baseline');
      const baseline = { y0: bottom + offset, y1: bottom + offset + slope * (x1 - x0) };
      const [rowHeight = bottom - top] = property(title, 'x_size');
      lines.push({ text: '', confidence: 0, words: [], baseline, rowAttributes: { rowHeight } });
    },
    ontext(text) {
      if (word) word.text += text;
    },
    onclosetag(name) {
      if (name === 'span') word = undefined;
    },
  }).end(hocr);
  return lines.map((line) => ({
    ...line,
    text: `${line.words.map(({ text }) => text).join(' ')}\n`,
    confidence: line.words.reduce((sum, { confidence }) => sum + confidence, 0) / (line.words.length || 1),
  }));
}

/** The numbers of one property in a title such as `bbox 885 133 1033 168; x_wconf 95`. */
function property(title: string, name: string): number[] {
  const entry = title.split('; ').find((it) => it.startsWith(`${name} `));
  return entry?.split(' ').slice(1).map(Number) ?? [];
}
