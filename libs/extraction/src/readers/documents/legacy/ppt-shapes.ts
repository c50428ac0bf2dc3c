import { TableWriter } from '../markdown/table-writer.ts';
import { TextFlow } from '../markdown/text-flow.ts';
import type { Shape } from '../slides/deck-writer.ts';
import { area, mapped, type Box } from '../slides/visual-order.ts';
import { ART, ArtShape } from './office-art.ts';
import { PptText, TEXT, type TextSources } from './ppt-text.ts';
import { recordsIn, type BinaryRecord } from './records.ts';

export const UNITS_PER_POINT = 8;
const RECORD = {
  drawing: 0x040c,
  textBox: 0xf00d,
  box: 0xf010,
  extras: 0xf011,
  objectReference: 0x0bc1,
  placeholder: 0x0bc3,
  textReference: 0x0f9e,
  laterData: 0x138b,
};
/** The date, the slide's number, its footer and its header hold a code in place of their text. */
const PAGE_FURNITURE = new Set([7, 8, 9, 10]);
/** Some programs store the date of a notes page as ordinary text. */
const BARE_DATE = /^\d+[./-]\d+[./-]\d+$/;

/** What the shapes of one slide draw on. */
export interface SlideSources extends TextSources {
  pictureEntries: BinaryRecord[];
  pictures: Buffer;
  /** The texts of placeholders, which are kept with the list of slides. */
  outline: BinaryRecord[][];
  page: 'slide' | 'master' | 'notes';
}

export function shapesOf(slide: BinaryRecord, sources: SlideSources): Shape[] {
  const [top] = slide.child(RECORD.drawing)?.findAll(ART.group) ?? [];
  return membersOf(top?.children.slice(1) ?? [], (box) => box, sources);
}

/** What later versions added lies inside records that older ones pass over. */
export function laterRecords(holder: BinaryRecord | undefined): BinaryRecord[] {
  return holder?.findAll(RECORD.laterData).flatMap(({ data }) => recordsIn(data)) ?? [];
}

function membersOf(members: BinaryRecord[], place: (box: Box) => Box, sources: SlideSources): Shape[] {
  return members.flatMap((member): Shape[] => {
    const [record, ...inner] = member.type === ART.group ? member.children : [member];
    if (record?.type !== ART.shape) return [];
    const shape = new ArtShape(record);
    const own = boxOf(record);
    const box = own && place(own);
    if (member.type !== ART.group) return shape.isContent ? readShape(shape, box, sources) : [];
    if (shape.isTable) {
      const cells = membersOf(inner, (it) => it, sources);
      return [
        {
          box,
          kind: 'text',
          text: cells.map(({ text }) => text).join(' '),
          write: (flow) => writeTable(cells, flow),
        },
      ];
    }
    const from = rectangle(record.child(ART.groupBox)?.data);
    const shapes = membersOf(inner, (it) => (from && box ? mapped(it, from, box) : it), sources);
    return shape.isHidden ? shapes.map((it) => ({ ...it, isHidden: true })) : shapes;
  });
}

function readShape(shape: ArtShape, box: Box | undefined, sources: SlideSources): Shape[] {
  const { findings, page } = sources;
  const extras = shape.record.child(RECORD.extras);
  const placeholder = extras?.child(RECORD.placeholder)?.data[4];
  if (placeholder !== undefined && (page === 'master' || PAGE_FURNITURE.has(placeholder))) return [];
  const common = { box, isHidden: shape.isHidden, isOpaque: shape.isOpaqueRectangle };
  const stored = shape.storedPicture(sources.pictureEntries[shape.pictureNumber - 1], sources.pictures);
  const writePicture = (flow: TextFlow) => flow.writeBlock(findings.picture(shape.description, stored));
  if (shape.isEmbeddedObject || extras?.child(RECORD.objectReference)) {
    const write = (flow: TextFlow) => {
      flow.writeBlock(findings.embeddedObject());
      if (stored) writePicture(flow);
    };
    return [{ ...common, kind: 'text', text: '', write }];
  }
  if (shape.pictureNumber)
    return [{ ...common, kind: 'picture', text: String(shape.pictureNumber), write: writePicture }];
  if (shape.wordArt)
    return [
      { ...common, kind: 'text', text: shape.wordArt, write: (flow) => flow.writeBlock(shape.wordArt) },
    ];

  const own = recordsIn(shape.record.child(RECORD.textBox)?.data ?? Buffer.alloc(0));
  const reference = own.find(({ type }) => type === RECORD.textReference)?.data.readUInt32LE();
  const numbering = laterRecords(extras).filter(({ type }) => type === TEXT.numbering);
  const text = new PptText([...(sources.outline[reference ?? -1] ?? own), ...numbering]);
  // A field that is filled in when the slide is shown, such as its number, is stored as a star.
  if (text.text.trim() === '*' || (page === 'notes' && BARE_DATE.test(text.text))) return [];
  const kind = text.text.trim()
    ? text.isTitle
      ? 'title'
      : 'text'
    : shape.isConnector
      ? 'connector'
      : 'figure';
  return [{ ...common, kind, text: text.text, write: (flow) => text.write(flow, sources) }];
}

/** A table is a group of boxes and lines. Its rows and columns are where the boxes begin. */
function writeTable(shapes: Shape[], flow: TextFlow): void {
  const cells = shapes.flatMap((shape) =>
    shape.box && area(shape.box) > 0 ? [{ shape, ...shape.box }] : [],
  );
  const starts = (side: 'left' | 'top') =>
    [...new Set(cells.map((cell) => cell[side]))].sort((a, b) => a - b);
  const [lefts, tops] = [starts('left'), starts('top')];
  const span = (edges: number[], from: number, to: number) =>
    edges.filter((edge) => edge >= from && edge < to - 1).length;
  const rows = Map.groupBy(cells, ({ top }) => top);
  const table = new TableWriter(flow);
  for (const top of tops) {
    for (const { shape, left, right, bottom } of rows.get(top)?.sort((a, b) => a.left - b.left) ?? []) {
      table.addCell(
        TextFlow.textOf((inner) => shape.write(inner)),
        span(lefts, left, right),
        span(tops, top, bottom),
      );
    }
    table.endRow();
  }
  table.end();
}

function boxOf(shape: BinaryRecord): Box | undefined {
  const onSlide = shape.child(RECORD.box)?.data;
  if (!onSlide) return rectangle(shape.child(ART.childBox)?.data);
  const box = rectangle(onSlide);
  // Here the top comes before the left.
  return box && { ...box, left: box.top, top: box.left };
}

function rectangle(data: Buffer | undefined): Box | undefined {
  if (data?.length !== 8 && data?.length !== 16) return undefined;
  const side = (index: number) =>
    data.readIntLE((index * data.length) / 4, data.length / 4) / UNITS_PER_POINT;
  return { left: side(0), top: side(1), right: side(2), bottom: side(3) };
}
