import { wideText } from '../../../wide-text.ts';
import { chartDescription } from '../pictures.ts';
import type { Overlay } from '../workbook.ts';
import { RECORD, recordAt, StringReader, walkSubstream, type BiffRecord } from './records.ts';

const [CHART, PICTURE, COMMENT] = [0x05, 0x08, 0x19];
/** The header of the drawing record that gives the cell where a shape starts, and that record's whole length. */
const ANCHOR = { header: Buffer.from('000010f012000000', 'hex'), bytes: 26, column: 10, row: 14 };
const PROPERTIES_TYPE = Buffer.from('0bf0', 'hex');
const DESCRIPTION_PROPERTY = 0x381;

interface Shape {
  type: number;
  row: number;
  column: number;
  description: string;
  text: string;
}

/** A sheet's comments, pictures, charts and text boxes. Excel 95 files give only their comments a place and text. */
export function readOverlays(stream: Buffer, start: number, encoding: string | null): Overlay[] {
  const shapes: Shape[] = [];
  const byId = new Map<number, Shape>();
  const notes: BiffRecord[] = [];
  let previous = start;
  walkSubstream(stream, start, (type, position) => {
    if (type === RECORD.note) notes.push(recordAt(stream, position));
    else if (type === RECORD.obj) {
      const { data } = recordAt(stream, position);
      // The drawing records that describe a shape come just before its object record.
      const drawing = stream.subarray(previous, position);
      const shape = { type: data.readUInt16LE(4), text: '', ...placeIn(drawing, shapes.at(-1)) };
      shapes.push(shape);
      byId.set(data.readUInt16LE(6), shape);
      previous = position;
    } else if (type === RECORD.txO) {
      const record = recordAt(stream, position);
      const shape = shapes.at(-1);
      const reader = new StringReader(record, record.data.length);
      const length = record.data.readUInt16LE(10);
      if (shape && length > 0) shape.text = reader.readOfLength(length, null).text;
    }
  });
  return [...notes.map((note) => commentOf(note, byId, encoding)), ...shapes.flatMap(overlaysOf)];
}

function commentOf(note: BiffRecord, shapes: Map<number, Shape>, encoding: string | null): Overlay {
  const { data } = note;
  const place = { kind: 'comment', row: data.readUInt16LE(0), column: data.readUInt16LE(2) } as const;
  if (encoding || data.length < 8) return { ...place, text: new StringReader(note, 4).read(2, encoding) };
  const text = shapes.get(data.readUInt16LE(6))?.text ?? '';
  return { ...place, text, author: new StringReader(note, 8).read(2, null) };
}

function overlaysOf({ type, row, column, description, text }: Shape): Overlay[] {
  if (type === CHART) return [{ kind: 'picture', row, column, text: chartDescription(description) }];
  if (type === PICTURE) return [{ kind: 'picture', row, column, text: description }];
  return type !== COMMENT && text.trim() ? [{ kind: 'textBox', row, column, text }] : [];
}

/** A shape within a group has no cell of its own, and takes that of the shape before it. */
function placeIn(drawing: Buffer, before: Shape | undefined) {
  const anchor = drawing.lastIndexOf(ANCHOR.header);
  if (anchor < 0 || anchor + ANCHOR.bytes > drawing.length) {
    return { row: before?.row ?? 0, column: before?.column ?? 0, description: '' };
  }
  return {
    row: drawing.readUInt16LE(anchor + ANCHOR.row),
    column: drawing.readUInt16LE(anchor + ANCHOR.column),
    description: descriptionIn(drawing.subarray(0, anchor)),
  };
}

/** A shape's properties are six bytes each. Those that hold more give a length, and their data follows the list. */
function descriptionIn(drawing: Buffer): string {
  const start = drawing.lastIndexOf(PROPERTIES_TYPE) - 2;
  if (start < 0) return '';
  const listEnd = start + 8 + (drawing.readUInt16LE(start) >> 4) * 6;
  if (listEnd > drawing.length) return '';
  let data = listEnd;
  for (let at = start + 8; at < listEnd; at += 6) {
    const id = drawing.readUInt16LE(at);
    const length = id & 0x8000 ? drawing.readUInt32LE(at + 2) : 0;
    if ((id & 0x3fff) === DESCRIPTION_PROPERTY) {
      return wideText(drawing.subarray(data, data + length)).replace(/\0$/, '');
    }
    data += length;
  }
  return '';
}
