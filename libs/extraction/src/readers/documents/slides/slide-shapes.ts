import type { TextFlow } from '../markdown/text-flow.ts';
import {
  alternativeText,
  chartOrDiagram,
  EMU_PER_POINT,
  hasArrow,
  isMarkedDecorative,
  storedPicture,
} from '../office/graphics.ts';
import { chosenContent, isTrue, type Part } from '../office/parts.ts';
import { integer, type XmlElement } from '../xml.ts';
import type { Shape } from './deck-writer.ts';
import { plainText, writeTable, writeTextBody } from './slide-text.ts';
import { mapped, type Box } from './visual-order.ts';

/** What a group does to the shapes inside it. */
interface Group {
  place(box: Box): Box;
  isHidden: boolean;
}

const NO_GROUP: Group = { place: (box) => box, isHidden: false };
const SHAPES = new Set(['sp', 'pic', 'cxnSp', 'graphicFrame']);
const TITLES = new Set(['title', 'ctrTitle']);
const PAGE_FURNITURE = new Set(['sldNum', 'sldImg', 'hdr']);

/** The shapes of a slide, layout or master, from the back to the front, with groups taken apart. */
export function shapesOf(part: Part, { withPlaceholders = true } = {}): Shape[] {
  const collect = (elements: XmlElement[], group: Group): Shape[] =>
    elements.flatMap((element) => {
      if (element.name === 'AlternateContent') return collect(chosenContent(element), group);
      if (element.name === 'grpSp') return collect(element.elements, innerGroup(element, group));
      if (!SHAPES.has(element.name) || (!withPlaceholders && placeholderOf(element))) return [];
      return readShape(element, group, part);
    });
  return collect(treeOf(part), NO_GROUP);
}

/** The text that a notes page has beside its picture of the slide. */
export function noteBodies(notes: Part): XmlElement[] {
  return treeOf(notes).flatMap((shape) => {
    const type = placeholderOf(shape)?.type ?? 'body';
    return type === 'body' ? (shape.child('txBody') ?? []) : [];
  });
}

function readShape(element: XmlElement, group: Group, part: Part): Shape[] {
  const { findings } = part.files;
  const placeholder = placeholderOf(element);
  const type = placeholder?.type ?? '';
  if (PAGE_FURNITURE.has(type)) return [];
  const models = placeholder ? modelsOf(placeholder, part) : [];
  const properties = element.elements[0]?.child('cNvPr');
  const ownBox = [element, ...models].map((it) => boxOf(transformOf(it), 'off', 'ext')).find(Boolean);
  const common = {
    box: ownBox && group.place(ownBox),
    isHidden: group.isHidden || isTrue(properties?.attributes.hidden),
  };
  const description = alternativeText(properties);

  if (element.name === 'graphicFrame') {
    return [
      {
        ...common,
        kind: 'text',
        text: plainText(element),
        write: (flow) => writeGraphic(element, description, flow, part),
      },
    ];
  }
  const shapes: Shape[] = [];
  const fill = element.child('blipFill') ?? element.child('spPr')?.child('blipFill');
  if (fill && !isMarkedDecorative(properties)) {
    const isRecording = Boolean(element.find('videoFile') ?? element.find('audioFile'));
    const write = (flow: TextFlow) => {
      if (isRecording) flow.writeBlock(findings.embeddedObject('video or sound'));
      flow.writeBlock(findings.picture(description, storedPicture(fill, part)));
    };
    shapes.push({
      ...common,
      kind: 'picture',
      text: part.partName(fill.child('blip')?.attributes.embed) ?? '',
      write,
    });
  } else if (fill) shapes.push({ ...common, kind: 'decoration', text: '', write: () => undefined });
  const body = element.child('txBody');
  const text = plainText(body);
  const isOpaque = isOpaqueRectangle(element);
  const isBare = hasNoFill([element, ...models]);
  if (body && text.trim()) {
    const kind = TITLES.has(type) ? 'title' : type === 'ftr' || type === 'dt' ? 'footer' : 'text';
    const inherited = placeholder ? inheritedStyles(type, models, part) : [];
    const setting = { part, inherited, heading: kind === 'title' ? 2 : undefined };
    const write: Shape['write'] = (flow, background) => writeTextBody(body, flow, { ...setting, background });
    shapes.push({ ...common, kind, text, isOpaque, isBare, write });
  } else if (!fill && !placeholder) {
    const isConnector = Boolean(element.find('stCxn') ?? element.find('endCxn')) || hasArrow(element);
    shapes.push({
      ...common,
      kind: isConnector ? 'connector' : 'figure',
      text: '',
      isOpaque,
      isBare,
      write: () => undefined,
    });
  }
  return shapes;
}

function writeGraphic(frame: XmlElement, description: string, flow: TextFlow, part: Part): void {
  const { findings } = part.files;
  const graphic = frame.find('graphicData');
  const table = graphic?.child('tbl');
  if (table) {
    writeTable(table, flow, part);
    return;
  }
  const content = graphic && chartOrDiagram(graphic, part);
  if (content) {
    flow.writeBlock(findings.picture([content.name, description].filter(Boolean).join('. ')));
    flow.writeBlocks(content.markdown);
    return;
  }
  flow.writeBlock(findings.embeddedObject(frame.find('oleObj')?.attributes.progId));
  const preview = storedPicture(frame, part);
  if (preview) flow.writeBlock(findings.picture(description, preview));
}

function treeOf(part: Part | undefined): XmlElement[] {
  return part?.root.child('cSld')?.child('spTree')?.elements ?? [];
}

function placeholderOf(shape: XmlElement): XmlElement['attributes'] | undefined {
  return shape.elements[0]?.child('nvPr')?.child('ph')?.attributes;
}

/** The shapes of the layout and the master from which a placeholder takes its position and styles. */
function modelsOf({ type, idx }: XmlElement['attributes'], slide: Part): XmlElement[] {
  const [layout] = slide.ofType('slideLayout');
  const family = (name = 'body') =>
    TITLES.has(name) ? 'title' : ['ftr', 'dt', 'sldNum'].includes(name) ? name : 'body';
  const find = (part: Part | undefined, matches: (other: XmlElement['attributes']) => boolean) =>
    treeOf(part).find((shape) => {
      const other = placeholderOf(shape);
      return other && matches(other);
    });
  const sameFamily = (other: XmlElement['attributes']) => family(other.type) === family(type);
  const inLayout =
    find(layout, (other) => idx !== undefined && other.idx === idx) ?? find(layout, sameFamily);
  return [inLayout, find(layout?.ofType('slideMaster')[0], sameFamily)].filter((it) => it !== undefined);
}

function inheritedStyles(type: string, models: XmlElement[], slide: Part): XmlElement[] {
  const master = slide.ofType('slideLayout')[0]?.ofType('slideMaster')[0];
  const isBody = ['', 'body', 'obj'].includes(type);
  const styles = isBody ? master?.root.child('txStyles')?.child('bodyStyle') : undefined;
  return [...models.map((model) => model.child('txBody')?.child('lstStyle')), styles].filter(
    (it) => it !== undefined,
  );
}

function transformOf(shape: XmlElement): XmlElement | undefined {
  return (shape.child('spPr') ?? shape.child('grpSpPr') ?? shape).child('xfrm');
}

function boxOf(transform: XmlElement | undefined, offset: string, extent: string): Box | undefined {
  const { x, y } = transform?.child(offset)?.attributes ?? {};
  const { cx, cy } = transform?.child(extent)?.attributes ?? {};
  if (x === undefined || cx === undefined) return undefined;
  const [left = 0, top = 0, width = 0, height = 0] = [x, y, cx, cy].map(
    (it) => (integer(it) ?? 0) / EMU_PER_POINT,
  );
  return { left, top, right: left + width, bottom: top + height };
}

/** A group has coordinates of its own, which it moves and scales onto its box. */
function innerGroup(element: XmlElement, outer: Group): Group {
  const isHidden = outer.isHidden || isTrue(element.elements[0]?.child('cNvPr')?.attributes.hidden);
  const transform = transformOf(element);
  const [to, from] = [boxOf(transform, 'off', 'ext'), boxOf(transform, 'chOff', 'chExt')];
  return { isHidden, place: (box) => outer.place(to && from ? mapped(box, from, to) : box) };
}

function isOpaqueRectangle(shape: XmlElement): boolean {
  const properties = shape.child('spPr');
  const fill = properties?.child('solidFill');
  const isUpright = !integer(transformOf(shape)?.attributes.rot);
  return (
    isUpright &&
    properties?.child('prstGeom')?.attributes.prst === 'rect' &&
    fill !== undefined &&
    !fill.find('alpha')
  );
}

/** The first that states a fill decides: the shape, and then those that it inherits from. */
function hasNoFill(shapes: XmlElement[]): boolean {
  for (const shape of shapes) {
    const fill = shape.child('spPr')?.elements.find(({ name }) => name.endsWith('Fill'));
    if (fill) return fill.name === 'noFill';
    if (shape.name === 'pic' || integer(shape.child('style')?.child('fillRef')?.attributes.idx)) return false;
  }
  return true;
}
