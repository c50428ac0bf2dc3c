import type { Reader } from '../../reader.ts';
import { WHITE } from '../markdown/colours.ts';
import { points } from '../markdown/decoration.ts';
import { Paragraph } from '../markdown/paragraph.ts';
import type { TextFlow } from '../markdown/text-flow.ts';
import { DeckWriter, type Shape, type Slide } from '../slides/deck-writer.ts';
import type { Box } from '../slides/visual-order.ts';
import { openPackage, type XmlPackage } from '../xml-package.ts';
import type { XmlElement } from '../xml.ts';
import { textOf } from './block-reader.ts';
import { loadObjects, openOdfFile, STYLE_HOLDERS, type OdfFile } from './context.ts';
import {
  annotationText,
  DRAWINGS,
  isArrow,
  isOpaqueRectangle,
  readDrawing,
  textBlocksOf,
} from './drawings.ts';
import { readInline } from './inline.ts';

const WRAPPERS = new Set(['document-content', 'body', 'presentation']);
const PAINTED = new Set(['image', 'table', 'object', 'object-ole', 'plugin']);
const PAGE_FURNITURE = new Set(['page-number', 'header']);

export const readOdp: Reader = (source, limits) => openPackage(source, limits, deckText);

async function* deckText(files: XmlPackage): AsyncGenerator<string> {
  const file = await openOdfFile(files, textOf);
  const deck = new DeckWriter(files.findings);
  const masters = new Set<XmlElement>();
  let hasBody = false;
  for await (const elements of files.elements('content.xml', ({ name }) => WRAPPERS.has(name))) {
    await loadObjects(elements, file);
    for (const element of elements) {
      hasBody ||= element.name === 'body';
      if (STYLE_HOLDERS.has(element.name)) file.styles.add(element);
      if (element.name === 'footer-decl') deck.addFooter(element.text);
      if (element.name !== 'page') continue;
      const master = file.masterPages.find(
        ({ attributes }) => attributes.name === element.attributes['master-page-name'],
      );
      if (master) masters.add(master);
      const layout = file.pageLayouts.get(master?.attributes['page-layout-name'])?.attributes;
      deck.page = boxOf({ x: '0', y: '0', width: layout?.['page-width'], height: layout?.['page-height'] });
      yield deck.write(slideOf(element, master, file));
    }
  }
  if (!hasBody) files.findings.damaged();
  for (const shape of [...masters].flatMap(({ elements }) => elements)) {
    if (DRAWINGS.has(shape.name) && !shape.attributes.class)
      deck.addFooter(textOf([shape], { file, isInMargin: true }));
  }
  yield deck.end();
}

function backgroundOf(pages: (XmlElement | undefined)[], { styles }: OdfFile): string | undefined {
  const filled = pages
    .map((page) => styles.named('drawing-page', page?.attributes['style-name']).properties)
    .find(({ fill = 'none' }) => fill !== 'none');
  return !filled ? WHITE : filled.fill === 'solid' ? filled['fill-color'] : undefined;
}

function slideOf(page: XmlElement, master: XmlElement | undefined, file: OdfFile): Slide {
  const notes = page
    .child('notes')
    ?.elements.filter(({ attributes }) => (attributes.class ?? 'notes') === 'notes');
  return {
    isHidden:
      file.styles.named('drawing-page', page.attributes['style-name']).properties.visibility === 'hidden',
    shapes: page.elements.flatMap((element) => shapesOf(element, file)),
    background: backgroundOf([page, master], file),
    templateShapes: master?.elements.flatMap((element) => shapesOf(element, file)) ?? [],
    isAnimated: page.child('par')?.find('set') !== undefined,
    notes: () => textOf(notes?.flatMap(textBlocksOf) ?? [], { file }),
    comments: page.childrenNamed('annotation').map((comment) => annotationText(comment, file)),
  };
}

function shapesOf(element: XmlElement, file: OdfFile): Shape[] {
  const { name, attributes } = element;
  if (name === 'g' || name === 'a') return element.elements.flatMap((inner) => shapesOf(inner, file));
  if (!DRAWINGS.has(name) || PAGE_FURNITURE.has(attributes.class ?? '') || attributes.placeholder === 'true')
    return [];
  const blocks = textBlocksOf(element);
  const text = blocks.map((block) => block.text).join('\n');
  const kind = kindOf(element, text, file);
  const style = file.styles.named(attributes.class ? 'presentation' : 'graphic', attributes['style-name']);
  const write = (flow: TextFlow, background?: string) => {
    const context = { file, background, isOnSlide: true };
    const paragraph = new Paragraph(file.files.findings);
    if (kind !== 'title') readDrawing(element, paragraph, { struck: style.text.struck }, context);
    else for (const line of blocks) readInline([' ', line], paragraph, {}, context);
    paragraph.writeTo(flow, { heading: kind === 'title' ? 2 : undefined });
  };
  return [
    {
      box: boxOf(attributes),
      kind,
      text: kind === 'picture' ? (element.child('image')?.attributes.href ?? '') : text,
      isHidden: attributes.display === 'none',
      isOpaque: isOpaqueRectangle(element, style.properties),
      isBare: style.properties.fill === 'none' && element.elements.every((it) => !PAINTED.has(it.name)),
      write,
    },
  ];
}

function kindOf(element: XmlElement, text: string, file: OdfFile): Shape['kind'] {
  const role = element.attributes.class;
  if (role === 'title') return 'title';
  if (role === 'footer' || role === 'date-time') return 'footer';
  if (text.trim() || ['object', 'object-ole', 'plugin'].some((name) => element.child(name))) return 'text';
  if (element.child('image')) return 'picture';
  return isArrow(element, file) ? 'connector' : 'figure';
}

/** A shape that is turned has its position in its transform. */
function boxOf(attributes: XmlElement['attributes']): Box | undefined {
  const moved = /translate ?\(([^\s)]+) ([^\s)]+)\)/.exec(attributes.transform ?? '');
  const { x = moved?.[1], y = moved?.[2] } = attributes;
  const [left, top, width, height] = [x, y, attributes.width, attributes.height].map(points);
  if (left === undefined || top === undefined || width === undefined || height === undefined)
    return undefined;
  return { left, top, right: left + width, bottom: top + height };
}
