import { chartDescription, isIcon } from '../pictures.ts';
import { runsContent } from '../struck-text.ts';
import type { Overlay } from '../workbook.ts';
import { attribute, isTrue } from '../xml-scanner.ts';
import { Paragraphs } from './paragraphs.ts';
import type { Styles } from './styles.ts';

/** The elements that hold a comment, a picture, a chart, or a shape that can have text. */
export const OVERLAY_TAGS = new Set(['annotation', 'frame', 'custom-shape', 'rect', 'ellipse', 'caption']);

const POINTS_PER_UNIT: Partial<Record<string, number>> = { cm: 28.35, mm: 2.835, in: 72, pt: 1 };

/** Reads one of those elements, from just after its opening tag. */
export class OverlayReader {
  private readonly tag: string;
  private readonly attributes: string;
  private readonly paragraphs: Paragraphs;
  /** The text directly inside each kind of child element. */
  private readonly children = new Map<string, string>();
  private isChart = false;
  /** The part that holds its picture. A vector drawing is followed by a picture of itself. */
  picturePart: string | undefined;
  private within = '';
  private depth = 1;

  constructor(tag: string, attributes: string, styles: Styles) {
    this.tag = tag;
    this.attributes = attributes;
    this.paragraphs = new Paragraphs(styles);
  }

  open(name: string, attributes: string): void {
    this.within = this.depth++ === 1 ? name : '';
    if (this.within) this.children.set(name, '');
    this.isChart ||= name === 'object' && attributes.includes('notify-on-update-of-ranges');
    if (name === 'image') this.picturePart = attribute('href')(attributes);
    this.paragraphs.open(name, attributes);
  }

  text(text: string): void {
    if (this.within) this.children.set(this.within, (this.children.get(this.within) ?? '') + text);
    this.paragraphs.text(text);
  }

  /** Tells whether the element has ended. */
  close(name: string): boolean {
    this.within = '';
    this.paragraphs.close(name);
    return --this.depth === 0;
  }

  /** Undefined for decoration, and for a shape without text. */
  overlayAt(row: number, column: number): Overlay | undefined {
    const { children } = this;
    const text = runsContent(this.paragraphs.runs).text.trim();
    if (this.tag === 'annotation')
      return { kind: 'comment', row, column, text, author: children.get('creator') };
    const description = [children.get('desc'), children.get('title')].find(Boolean) ?? '';
    if (this.isChart) return { kind: 'picture', row, column, text: chartDescription(description) };
    if (children.has('object-ole')) return { kind: 'object', row, column, text: '' };
    if (children.has('image') || children.has('object')) {
      const isDecoration =
        isTrue(attribute('decorative')(this.attributes)) ||
        isIcon(this.points('width'), this.points('height'));
      return isDecoration ? undefined : { kind: 'picture', row, column, text: description };
    }
    return text ? { kind: 'textBox', row, column, text } : undefined;
  }

  private points(name: string): number {
    const length = attribute(name)(this.attributes) ?? '';
    return parseFloat(length) * (POINTS_PER_UNIT[length.slice(-2)] ?? 0);
  }
}
