import type { StoredPicture } from '../../reader.ts';
import { BLACK, isCover, WHITE } from '../markdown/colours.ts';
import { FEWEST_SHAPES_IN_DRAWING, isDecoration, points, type Size } from '../markdown/decoration.ts';
import { SHAPES_ONLY } from '../markdown/findings.ts';
import type { Paragraph, TextStyle } from '../markdown/paragraph.ts';
import {
  alternativeText,
  chartOrDiagram,
  EMU_PER_POINT,
  hasArrow,
  isMarkedDecorative,
  storedPicture,
} from '../office/graphics.ts';
import { isTrue } from '../office/parts.ts';
import { integer, type XmlElement } from '../xml.ts';
import type { WordContext } from './context.ts';

const WIDEST_LOGO_PT = 150;
const OLD_SHAPES = ['shape', 'rect', 'roundrect', 'oval', 'line', 'polyline'];

/** Where in the text a drawing is anchored. */
export interface Anchor {
  paragraph: Paragraph;
  style: TextStyle;
  context: WordContext;
}

/** Whether an element holds a floating drawing that text could stand on. */
export function holdsBackdrop(element: XmlElement): boolean {
  const floating = element.find('anchor');
  return (
    floating !== undefined &&
    !isCoveringBox(floating) &&
    (sizeOf(floating.child('extent')).width ?? Infinity) > WIDEST_LOGO_PT
  );
}

function isCoveringBox(frame: XmlElement): boolean {
  const shape = frame.find('graphicData')?.child('wsp');
  if (!shape || isTrue(frame.attributes.behindDoc) || !frame.child('wrapNone')) return false;
  const format = shape.child('spPr');
  const [fill] = format?.child('solidFill')?.elements ?? [];
  const isPlain = fill?.elements.length === 0 && format?.child('prstGeom')?.attributes.prst === 'rect';
  if (!isPlain || shape.find('txbxContent')?.text.trim() || shape.find('blip')) return false;
  const colour = fill.attributes.val;
  return isCover(
    colour === 'tx1' ? BLACK : colour === 'bg1' ? WHITE : colour,
    sizeOf(frame.child('extent')).height,
  );
}

/** Reads a `drawing`: pictures, a chart, SmartArt, or shapes with their text. */
export function readDrawing(drawing: XmlElement, anchor: Anchor): void {
  const { context } = anchor;
  const [frame] = drawing.elements;
  const graphic = frame?.find('graphicData');
  if (!frame || !graphic) return;
  const properties = frame.child('docPr');
  const description = alternativeText(properties);
  if (isTrue(properties?.attributes.hidden)) anchor = { ...anchor, style: { ...anchor.style, hidden: true } };
  context.file.hasBackdrop ||= holdsBackdrop(drawing);
  if (!context.isInMargin && isCoveringBox(frame)) anchor.paragraph.addCoveringBox(anchor.style);

  const content = chartOrDiagram(graphic, context.part);
  if (content) {
    addPicture(anchor, {}, [content.name, description].filter(Boolean).join('. '));
    if (isShown(anchor)) anchor.paragraph.attach(content.markdown);
    return;
  }
  const size = isMarkedDecorative(properties) ? { width: 0 } : sizeOf(frame.child('extent'));
  if (outsideText(graphic, ['wsp', 'sp']).length >= FEWEST_SHAPES_IN_DRAWING)
    addPicture(anchor, size, description || SHAPES_ONLY);
  else if (!context.isInMargin && hasArrow(graphic)) anchor.paragraph.addArrow(anchor.style);
  for (const fill of outsideText(graphic, ['blipFill'])) {
    addPicture(anchor, size, description, storedPicture(fill, context.part));
  }
  readTextBoxes(graphic, anchor);
}

/** Reads a `pict` or `object`, which hold the drawings of older versions and embedded files. */
export function readOldDrawing(drawing: XmlElement, anchor: Anchor): void {
  const { paragraph, style, context } = anchor;
  const [embedded] = outsideText(drawing, ['OLEObject', 'objectEmbed', 'control']);
  if (embedded) {
    const { ProgID, progId, name } = embedded.attributes;
    paragraph.addMark('an object', style, () =>
      context.file.findings.embeddedObject(ProgID ?? progId ?? name),
    );
  }
  const shapes = outsideText(drawing, OLD_SHAPES);
  if (shapes.length >= FEWEST_SHAPES_IN_DRAWING) addPicture(anchor, {}, SHAPES_ONLY);
  for (const shape of shapes) {
    const { style: css = '', alt } = shape.attributes;
    if (css.includes('absolute')) context.file.hasBackdrop = true;
    const length = (side: string) => points(new RegExp(`(?:^|;)\\s*${side}:([^;]*)`).exec(css)?.[1]);
    const image = shape.child('imagedata');
    const stored = context.part.files.picture(context.part.partName(image?.attributes.id));
    if (image && (stored || !embedded))
      addPicture(anchor, { width: length('width'), height: length('height') }, alt, stored);
    // WordArt and watermarks keep their words in an attribute.
    const words = shape.child('textpath')?.attributes.string;
    if (words) paragraph.add(` ${words} `, style);
  }
  readTextBoxes(drawing, anchor);
}

function addPicture(
  { paragraph, style, context }: Anchor,
  size: Size,
  description = '',
  stored?: StoredPicture,
): void {
  if (context.isInMargin || isDecoration(size, context.isInCell))
    paragraph.add(description && ` ${description} `, { ...style, font: undefined });
  else paragraph.addMark('a picture', style, () => context.file.findings.picture(description, stored));
}

function readTextBoxes(drawing: XmlElement, { paragraph, style, context }: Anchor): void {
  for (const box of drawing.findAll('txbxContent')) {
    if (style.hidden) paragraph.add(box.text, style);
    else
      paragraph.attach(
        context.file.textOf(box.elements, { ...context, background: undefined, change: style.change }),
      );
  }
}

function isShown({ style }: Anchor): boolean {
  return !style.hidden && style.change?.kind !== 'deleted';
}

/** What stands in a text box is read with that box, so it is not looked for here. */
function outsideText(element: XmlElement, names: string[]): XmlElement[] {
  return element.elements.flatMap((child) => {
    if (child.name === 'txbxContent') return [];
    return names.includes(child.name) ? [child] : outsideText(child, names);
  });
}

function sizeOf(extent: XmlElement | undefined): Size {
  const [width, height] = [extent?.attributes.cx, extent?.attributes.cy].map(integer);
  return width === undefined || height === undefined
    ? {}
    : { width: width / EMU_PER_POINT, height: height / EMU_PER_POINT };
}
