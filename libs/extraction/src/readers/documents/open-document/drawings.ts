import type { StoredPicture } from '../../reader.ts';
import { isCover } from '../markdown/colours.ts';
import { FEWEST_SHAPES_IN_DRAWING, isDecoration, points } from '../markdown/decoration.ts';
import { commentText, oneLine, SHAPES_ONLY } from '../markdown/findings.ts';
import type { Paragraph } from '../markdown/paragraph.ts';
import type { XmlElement } from '../xml.ts';
import type { OdfContext, OdfFile } from './context.ts';
import type { Format } from './styles.ts';

export const DRAWINGS = new Set(
  'frame g custom-shape rect ellipse circle polygon polyline regular-polygon path line connector caption'.split(
    ' ',
  ),
);

const TEXT_BLOCKS = new Set(['p', 'h', 'list', 'table']);

/** Reads a frame, a shape or a group of them into the paragraph that it is anchored in. */
export function readDrawing(
  drawing: XmlElement,
  paragraph: Paragraph,
  format: Format,
  context: OdfContext,
): void {
  const { file } = context;
  const { findings } = file.files;
  const description = descriptionOf(drawing);
  if (isCoveringBox(drawing, file)) {
    if (!context.isInMargin) paragraph.addCoveringBox(format);
  } else if (drawing.attributes['anchor-type'] !== 'as-char') file.hasBackdrop = true;
  const addPicture = (text: string, stored?: StoredPicture) =>
    paragraph.addMark('a picture', format, () => findings.picture(text, stored));
  const attach = (blocks: XmlElement[]) => {
    const inner = {
      ...context,
      background: context.isOnSlide ? context.background : undefined,
      format: { hidden: format.hidden, struck: format.struck, change: format.change },
    };
    paragraph.attach(file.textOf(blocks, inner));
  };

  if (drawing.name === 'g') {
    const shapes = drawing.elements.filter(({ name }) => DRAWINGS.has(name));
    if (shapes.length >= FEWEST_SHAPES_IN_DRAWING && !context.isInMargin)
      addPicture(description || SHAPES_ONLY);
    for (const shape of shapes) readDrawing(shape, paragraph, format, context);
    return;
  }
  const object =
    drawing.child('object') ??
    drawing.child('object-ole') ??
    drawing.child('plugin') ??
    drawing.child('floating-frame');
  const blocks = textBlocksOf(drawing);
  if (object) {
    const content = file.objects.get(object.attributes.href ?? '') ?? object;
    const chart = content.child('body')?.child('chart');
    const formula = content.name === 'math' ? content : content.child('math');
    // A formula keeps the line that its author typed.
    if (formula) paragraph.add(oneLine((formula.find('annotation') ?? formula).text), format);
    else if (chart) {
      const title = oneLine(chart.child('chart')?.child('title')?.text ?? '');
      addPicture([title ? `Chart: ${title}` : 'Chart', description].filter(Boolean).join('. '));
      attach(chart.findAll('table'));
    } else
      paragraph.addMark('an object', format, () =>
        findings.embeddedObject(content.child('body')?.elements[0]?.name),
      );
  } else if (drawing.child('image') && !drawing.child('table')) {
    const size = { width: points(drawing.attributes.width), height: points(drawing.attributes.height) };
    if (context.isInMargin || isDecoration(size, context.isInCell))
      paragraph.add(description && ` ${description} `, format);
    else addPicture(description, storedPicture(drawing, file));
  } else if (!context.isInMargin && isArrow(drawing, file)) paragraph.addArrow(format);
  attach(blocks);
}

export function textBlocksOf(drawing: XmlElement): XmlElement[] {
  return (
    drawing.child('text-box')?.elements ??
    [...drawing.elements, ...(drawing.child('image')?.elements ?? [])].filter(({ name }) =>
      TEXT_BLOCKS.has(name),
    )
  );
}

export function isOpaqueRectangle(shape: XmlElement, properties: XmlElement['attributes']): boolean {
  const { fill, opacity = '100%', 'opacity-name': fading } = properties;
  const isRectangle =
    shape.name === 'rect' ||
    /^(ooxml-rect|rectangle)$/.test(shape.child('enhanced-geometry')?.attributes.type ?? '');
  return isRectangle && fill === 'solid' && opacity === '100%' && !fading && !shape.attributes.transform;
}

function isCoveringBox(shape: XmlElement, { styles }: OdfFile): boolean {
  const { 'anchor-type': anchor = 'as-char', 'style-name': style, height } = shape.attributes;
  const { properties } = styles.named('graphic', style);
  const isInFront =
    anchor !== 'as-char' && properties.wrap === 'run-through' && properties['run-through'] !== 'background';
  return (
    isInFront &&
    isOpaqueRectangle(shape, properties) &&
    isCover(properties['fill-color'], points(height)) &&
    !shape.text.trim()
  );
}

export function isArrow(shape: XmlElement, { styles }: OdfFile): boolean {
  const { properties } = styles.named('graphic', shape.attributes['style-name']);
  const hasHead = Boolean(properties['marker-start']) || Boolean(properties['marker-end']);
  const isLine = shape.name !== 'frame' && !shape.text.trim();
  return (
    shape.name === 'connector' ||
    (isLine && (hasHead || /arrow/i.test(shape.child('enhanced-geometry')?.attributes.type ?? '')))
  );
}

export function annotationText(annotation: XmlElement, file: OdfFile): string {
  return commentText(annotation.child('creator')?.text, file.textOf(textBlocksOf(annotation), { file }));
}

function descriptionOf(drawing: XmlElement): string {
  return [...new Set([drawing.child('title')?.text, drawing.child('desc')?.text])].filter(Boolean).join(': ');
}

/** A frame can hold one picture in several formats. */
function storedPicture(frame: XmlElement, { files }: OdfFile): StoredPicture | undefined {
  return frame
    .childrenNamed('image')
    .map(({ attributes }) => files.picture(files.resolve('', attributes.href ?? '')))
    .find(Boolean);
}
