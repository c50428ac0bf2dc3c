import type { PageBox } from '../../../results.ts';
import { boxAmongWords } from '../artwork/rects.ts';
import { boxOnPicture } from '../draw-page.ts';
import { gapBetween, type Direction, type Span } from '../layout/geometry.ts';
import type { Box } from '../layout/ruling.ts';
import type { PdfPage } from '../pdf-document.ts';
import { alternativeTexts } from './alternative-text.ts';
import type { FoundFigure } from './find-figures.ts';

/** Text further than this many points from a figure is in another column. */
const COLUMN_GAP = 5;

/** A figure that has no number yet, since that depends on the pages before it. */
export interface FigureDraft {
  box: PageBox;
  alternativeText: string;
  /** The same for a logo or an ornament on every page that repeats it. */
  fingerprint: string;
  /** The line of text above it, and how many like lines come before that one. Null at the top of the page. */
  after: { text: string; repeats: number } | null;
}

/** `lines` are those of the page's main direction. The figures come from the top of the page down. */
export function draftFigures(
  page: PdfPage,
  figures: FoundFigure[],
  lines: Span[],
  direction: Direction,
): FigureDraft[] {
  const { c } = page.pdfium;
  let descriptions: Map<number, string> | undefined;
  const placed = figures.map((figure) => ({ ...figure, place: boxAmongWords(figure.rect, direction) }));
  placed.sort((a, b) => Math.round(a.place.top) - Math.round(b.place.top) || a.place.left - b.place.left);

  return placed.map(({ rect, paints, place }) => {
    const ids = paints.map(({ object }) => c.FPDFPageObj_GetMarkedContentID(object)).filter((id) => id >= 0);
    const texts = ids.map((id) => (descriptions ??= alternativeTexts(page)).get(id));
    const content = paints.reduce(
      (sum, { kind, object, rect: { top, right } }) =>
        sum + Math.round(top + right) + (kind === 'image' ? c.FPDFImageObj_GetImageDataRaw(object, 0, 0) : 0),
      0,
    );
    return {
      box: boxOnPicture(page, rect),
      alternativeText: texts.find(Boolean) ?? '',
      fingerprint: [rect.left, rect.top, paints.length, content].map(Math.round).join(),
      after: lineAbove(place, lines),
    };
  });
}

/** A line in the figure's own column is preferred to a nearer one beside it, unless the page has no columns there. */
function lineAbove(figure: Box, lines: Span[]): FigureDraft['after'] {
  const above = lines
    .filter(({ baseline }) => baseline <= figure.top)
    .sort((a, b) => a.baseline - b.baseline);
  const hasTextBeside = lines.some(
    (line) =>
      line.baseline > figure.top && line.baseline < figure.bottom && gapBetween(line, figure) > COLUMN_GAP,
  );
  const line = (hasTextBeside && above.findLast((span) => gapBetween(span, figure) < 0)) || above.at(-1);
  if (!line) return null;
  const repeats = above.slice(0, above.indexOf(line)).filter(({ text }) => text === line.text).length;
  return { text: line.text, repeats };
}
