import type { Word } from '../readers/pdf/layout/geometry.ts';
import { layOut } from '../readers/pdf/layout/lay-out.ts';
import { LayoutWriter } from '../readers/pdf/layout/layout-writer.ts';
import { holdsForeignScript, isLegible, isSureNumber } from './legibility.ts';
import type { Line } from './line.ts';

/** A shorter line that cannot be read is more likely a logo or a speck than text. */
const SHORTEST_LOST_LINE = 20;
/** Tesseract measures from the top of an l to the foot of a p, which is a little less than the font's size. */
const FONT_SIZE_PER_ROW_HEIGHT = 1.1;
const LOST = '[illegible]';

type Piece = Pick<Line['words'][number], 'text' | 'bbox'>;

/** Lays lines out as a PDF's text is, since Tesseract reads a table column by column. */
export function linesToText(lines: Line[]): string {
  const amongForeign = holdsForeignScript(lines);
  let order = 0;
  const words = lines.flatMap((line) =>
    keptWords(line, amongForeign).map(({ text, bbox }): Word => ({
      text,
      left: bbox.x0,
      right: bbox.x1,
      baseline: (line.baseline.y0 + line.baseline.y1) / 2,
      size: Math.max(1, FONT_SIZE_PER_ROW_HEIGHT * line.rowAttributes.rowHeight),
      order: order++,
      space: 'drawn',
    })),
  );
  // Tesseract parts words by spaces even in scripts that have none.
  return new LayoutWriter()
    .pageText([layOut(words)])
    .replace(/(?<=[\u3001-\u9fff\uff01-\uff60]) (?=[\u3001-\u9fff\uff01-\uff60])/g, '');
}

/** Of a line that cannot be read only the numbers stay, since most scripts share them. */
function keptWords(line: Line, amongForeign: boolean): Piece[] {
  const words = line.words.filter(({ text }) => text.trim());
  if (isLegible(line, amongForeign)) return words;
  if (!amongForeign && line.text.length < SHORTEST_LOST_LINE) return [];
  const pieces: Piece[] = [];
  for (const word of words) {
    const last = pieces.at(-1);
    if (isSureNumber(word)) pieces.push(word);
    else if (last?.text === LOST) last.bbox = { ...last.bbox, x1: word.bbox.x1 };
    else pieces.push({ text: LOST, bbox: word.bbox });
  }
  return pieces;
}
