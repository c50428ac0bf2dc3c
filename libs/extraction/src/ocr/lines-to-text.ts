import type { Line } from 'tesseract.js';
import type { Word } from '../readers/pdf/layout/geometry.ts';
import { layOut } from '../readers/pdf/layout/lay-out.ts';
import { isLegible } from './legibility.ts';

/** A shorter line that cannot be read is more likely a logo or a speck than text. */
const SHORTEST_LOST_LINE = 20;

/** Lays lines out as a PDF's text is, since Tesseract reads a table column by column. */
export function linesToText(lines: Line[]): string {
  let order = 0;
  const words = lines.flatMap((line) =>
    keptWords(line).map(({ text, bbox }): Word => ({
      text,
      left: bbox.x0,
      right: bbox.x1,
      baseline: (line.baseline.y0 + line.baseline.y1) / 2,
      size: Math.max(1, 1.1 * line.rowAttributes.rowHeight),
      order: order++,
      space: 'drawn',
    })),
  );
  // Tesseract parts words by spaces even in scripts that have none.
  return layOut(words).replace(/(?<=[\u3001-\u9fff\uff01-\uff60]) (?=[\u3001-\u9fff\uff01-\uff60])/g, '');
}

function keptWords(line: Line): Pick<Line, 'text' | 'bbox'>[] {
  if (isLegible(line)) return line.words.filter(({ text }) => text.trim());
  return line.text.length >= SHORTEST_LOST_LINE ? [{ text: '[illegible]', bbox: line.bbox }] : [];
}
