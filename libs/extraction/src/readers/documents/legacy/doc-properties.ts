import type { CellShape } from '../word/cell-rows.ts';
import { Cursor } from './records.ts';

/** The codes of the properties that are read, which [MS-DOC] calls sprms. */
export const PROPERTY = {
  deleted: 0x0800,
  inserted: 0x0801,
  insertedBy: 0x4804,
  deletedBy: 0x4863,
  dataOffset: 0x6a03,
  isFormData: 0x0806,
  symbol: 0x6a09,
  isObject: 0x080a,
  highlight: 0x2a0c,
  characterStyle: 0x4a30,
  bold: 0x0835,
  italic: 0x0836,
  struck: 0x0837,
  hidden: 0x083c,
  paletteColour: 0x2a42,
  colour: 0x6870,
  shift: 0x2a48,
  font: 0x4a4f,
  doublyStruck: 0x2a53,
  shading: 0xca71,
  oldShading: 0x4866,
  listDepth: 0x260a,
  list: 0x460b,
  isInTable: 0x2416,
  endsRow: 0x2417,
  tableDepth: 0x6649,
  endsInnerCell: 0x244b,
  endsInnerRow: 0x244c,
  outlineLevel: 0x2640,
  paragraphShading: 0xc64d,
  oldParagraphShading: 0x442d,
  moreProperties: 0x6646,
  tableProperties: 0x646b,
  cells: 0xd608,
};

/** The size of a property's value, by the top three bits of its code. With 0, the value states its own size. */
const VALUE_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];
/** The value that turns a style's setting into its opposite. One less keeps the style's setting. */
const OPPOSITE = 0x81;
const CELL = { bytes: 20, mergeShift: 5, continuesAbove: 1 };
const [OFF, ON] = [Buffer.of(0), Buffer.of(1)];

/** The formatting of some characters, a paragraph or a row. */
export class Properties {
  readonly #values: Map<number, Buffer>;

  constructor(values = new Map<number, Buffer>()) {
    this.#values = values;
  }

  /** These properties, with a stored list of changes laid over them. */
  with(changes: Buffer): Properties {
    if (changes.length === 0) return this;
    const values = new Map(this.#values);
    for (let at = 0; at + 3 <= changes.length;) {
      const code = changes.readUInt16LE(at);
      const cursor = new Cursor(changes, at + 2);
      const fixed = VALUE_BYTES[code >> 13] ?? 0;
      const sizeBytes = fixed ? 0 : code === PROPERTY.cells ? 2 : 1;
      const value = cursor.bytes(fixed || cursor.number(sizeBytes) - (sizeBytes - 1));
      const isRelative = code >> 13 === 0 && (value[0] ?? 0) >= OPPOSITE - 1;
      values.set(code, isRelative ? (this.isOn(code) === (value[0] === OPPOSITE) ? OFF : ON) : value);
      at += 2 + sizeBytes + value.length;
    }
    return new Properties(values);
  }

  bytes(code: number): Buffer | undefined {
    return this.#values.get(code);
  }

  number(code: number): number | undefined {
    const value = this.#values.get(code);
    return value?.length ? value.readUIntLE(0, Math.min(value.length, 4)) : undefined;
  }

  isOn(code: number): boolean {
    return Boolean(this.number(code));
  }

  /** The cells of the row that a paragraph with these properties ends. */
  get cells(): CellShape[] {
    const row = this.#values.get(PROPERTY.cells);
    const count = row?.[0] ?? 0;
    return Array.from({ length: count }, (_, index) => {
      const flags = row?.[1 + (count + 1) * 2 + index * CELL.bytes] ?? 0;
      return {
        right: row?.readInt16LE(3 + index * 2) ?? 0,
        continuesAbove: ((flags >> CELL.mergeShift) & 3) === CELL.continuesAbove,
      };
    });
  }
}
