import type { Cursor } from './records.ts';

/** The fields of a paragraph's or a run's format that are read here, by name, and its `mask`. */
export type Format = Partial<Record<string, number>>;

/** A format lists its fields in this order. Each is there if one of its bits is in the format's mask. */
type Fields = [bits: number, bytes: number, name?: string][];
const TAB_STOPS = 0x10_0000;
export const PARAGRAPH_FIELDS: Fields = [
  [0xf, 2, 'bulletFlags'],
  [0x80, 2, 'bullet'],
  [0x10, 2, 'bulletFont'],
  [0x40, 2],
  [0x20, 4],
  [0x800, 2],
  [0x1000, 2],
  [0x2000, 2],
  [0x4000, 2],
  [0x100, 2],
  [0x400, 2],
  [0x8000, 2],
  [TAB_STOPS, 2],
  [0x1_0000, 2],
  [0xe_0000, 2],
  [0x20_0000, 2],
];
export const CHARACTER_FIELDS: Fields = [
  [0xffff, 2, 'flags'],
  [0x1_0000, 2, 'font'],
  [0x20_0000, 2],
  [0x40_0000, 2],
  [0x80_0000, 2, 'symbolFont'],
  [0x2_0000, 2],
  [0x4_0000, 4],
  [0x8_0000, 2, 'raise'],
];
export const NUMBERING_FIELDS: Fields[] = [
  [
    [0x80_0000, 2],
    [0x200_0000, 2, 'isNumbered'],
    [0x100_0000, 2, 'scheme'],
    [0x100_0000, 2, 'start'],
  ],
  [[0x10_0000, 4]],
  [
    [0x1, 2],
    [0x2, 2],
    [0x4, 2],
    [0x40, 2],
    [0x20, 4],
  ],
];

export function readFormat(cursor: Cursor, fields: Fields): Format {
  const mask = cursor.number(4);
  const format: Format = { mask };
  for (const [bits, bytes, name] of fields) {
    if ((mask & bits) === 0) continue;
    const value = cursor.number(bytes);
    if (name) format[name] = value;
    if (fields === PARAGRAPH_FIELDS && bits === TAB_STOPS) cursor.bytes(value * 4);
  }
  return format;
}
