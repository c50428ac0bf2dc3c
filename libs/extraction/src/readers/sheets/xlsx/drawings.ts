import type { ZipArchive } from '../../../zip-archive.ts';
import { chartDescription, isIcon, storedPicture } from '../pictures.ts';
import { runsContent, type Run } from '../struck-text.ts';
import type { Overlay } from '../workbook.ts';
import { attribute, isTrue, type XmlHandler } from '../xml-scanner.ts';
import { scanXml } from '../xml-text.ts';
import { relationshipsOf } from './package-parts.ts';

const UNITS_PER_POINT = 12_700;
const SHAPES = new Set(['pic', 'graphicFrame', 'sp']);

interface Shape {
  tag: string;
  row: number;
  column: number;
  description: string;
  /** Hidden, marked as decorative, or too small to show anything. */
  isLeftOut: boolean;
  runs: Run[];
  /** The relationships that lead to its chart, or to its picture. */
  chartId?: string | undefined;
  pixelsId?: string | undefined;
}

/** The pictures, charts and text boxes of a sheet. */
export async function readDrawing(zip: ZipArchive, part: string): Promise<Overlay[]> {
  const handler = new DrawingHandler();
  await scanXml(zip.stream(part), handler);
  const related = new Map((await relationshipsOf(zip, part)).map((each) => [each.id, each.part]));
  const overlays: Overlay[] = [];
  for (const { tag, row, column, description, isLeftOut, runs, chartId, pixelsId } of handler.shapes) {
    if (isLeftOut) continue;
    if (tag === 'sp') {
      const text = runsContent(runs).text.trim();
      if (text) overlays.push({ kind: 'textBox', row, column, text });
    } else if (chartId) {
      const chart = related.get(chartId);
      const title = chart && zip.has(chart) ? await chartTitle(zip.stream(chart)) : '';
      overlays.push({ kind: 'picture', row, column, text: chartDescription(title || description) });
    } else {
      const stored = pixelsId ? storedPicture(zip, related.get(pixelsId)) : undefined;
      overlays.push({ kind: 'picture', row, column, text: description, stored });
    }
  }
  return overlays;
}

class DrawingHandler implements XmlHandler {
  readonly shapes: Shape[] = [];
  private shape: Shape | undefined;
  private readonly start = { row: 0, col: 0 };
  private within = '';
  private inStart = false;
  /** A fallback repeats a shape for programs that do not know its kind. */
  private inFallback = false;
  private isStruck = false;

  open(name: string, attributes: string): void {
    this.within = name;
    this.inFallback ||= name === 'Fallback';
    if (this.inFallback) return;
    if (name === 'from') this.inStart = true;
    else if (SHAPES.has(name)) {
      const { row, col: column } = this.start;
      this.shape = { tag: name, row, column, description: '', isLeftOut: false, runs: [] };
      this.shapes.push(this.shape);
    } else if (this.shape) this.openInShape(this.shape, name, attributes);
  }

  text(text: string): void {
    const { within } = this;
    if (this.inStart && (within === 'row' || within === 'col')) {
      this.start[within] = Math.max(parseInt(text) || 0, 0);
    } else if (within === 't') this.shape?.runs.push({ text, isStruck: this.isStruck });
  }

  close(name: string): void {
    this.within = '';
    if (name === 'Fallback') this.inFallback = false;
    else if (name === 'from') this.inStart = false;
    else if (name === 'r') this.isStruck = false;
    else if (SHAPES.has(name)) this.shape = undefined;
  }

  private openInShape(shape: Shape, name: string, attributes: string): void {
    const read = (key: string) => attribute(key)(attributes);
    if (name === 'cNvPr') {
      shape.description = [read('descr'), read('title')].find(Boolean) ?? '';
      shape.isLeftOut = isTrue(read('hidden'));
    } else if (name === 'decorative') shape.isLeftOut ||= shape.tag !== 'sp' && isTrue(read('val'));
    else if (name === 'ext' && shape.tag === 'pic') {
      shape.isLeftOut ||= isIcon(Number(read('cx')) / UNITS_PER_POINT, Number(read('cy')) / UNITS_PER_POINT);
    } else if (name === 'chart') shape.chartId = read('id');
    else if (name === 'blip') shape.pixelsId = read('embed');
    else if (name === 'rPr') this.isStruck = /^(sng|dbl)/.test(read('strike') ?? '');
    else if (name === 'p' || name === 'br') shape.runs.push({ text: '\n' });
  }
}

/** A chart's own title comes before its plot area, whose axes have titles too. */
async function chartTitle(chunks: AsyncIterable<Buffer>): Promise<string> {
  let title = '';
  let inText = false;
  let isPastTitle = false;
  await scanXml(chunks, {
    open(name) {
      isPastTitle ||= name === 'plotArea';
      inText = !isPastTitle && (name === 't' || name === 'v');
      if (name === 'p' && !isPastTitle) title += ' ';
    },
    text: (text) => void (title += inText ? text : ''),
    close: () => void (inText = false),
  });
  return title.trim();
}
