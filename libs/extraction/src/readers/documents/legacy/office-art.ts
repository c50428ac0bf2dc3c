// Shapes and pictures as doc and ppt files store them. The layout is that of [MS-ODRAW].
import type { StoredPicture } from '../../reader.ts';
import { BinaryRecord, recordsIn, terminatedText } from './records.ts';

export const ART = {
  group: 0xf003,
  shape: 0xf004,
  pictureEntry: 0xf007,
  groupBox: 0xf009,
  identity: 0xf00a,
  childBox: 0xf00f,
};
const PROPERTY_LISTS = new Set([0xf00b, 0xf121, 0xf122]);
const PROPERTY = {
  textBox: 0x80,
  wordArt: 0xc0,
  crop: 0x100,
  picture: 0x104,
  fillType: 0x180,
  fillColour: 0x181,
  opacity: 0x182,
  fillFlags: 0x1bf,
  arrowHead: 0x1d1,
  description: 0x381,
  table: 0x39f,
  groupFlags: 0x3bf,
};
const FLAG = { deleted: 0x8, embedded: 0x10, connector: 0x100, background: 0x400 };
/** A flag among a shape's properties counts only together with the bit that says it is set. */
const [HIDDEN, FILLED, BEHIND_TEXT] = [0x2_0002, 0x10_0010, 0x20_0020];
const RECTANGLE = 1;
/** JPEG in two colour spaces, PNG and TIFF. */
const VIEWABLE_PICTURES = new Set([0xf01d, 0xf02a, 0xf01e, 0xf029]);
const ENTRY = { bytes: 36, offset: 28, nameBytes: 33 };
const FIXED_POINT_ONE = 0x1_0000;

export class ArtShape {
  readonly record: BinaryRecord;
  readonly id: number;
  readonly #flags: number;
  readonly #numbers = new Map<number, number>();
  readonly #contents = new Map<number, Buffer>();

  constructor(record: BinaryRecord) {
    this.record = record;
    const identity = record.child(ART.identity)?.data;
    this.id = identity?.readUInt32LE(0) ?? 0;
    this.#flags = identity?.readUInt32LE(4) ?? 0;
    for (const { type, instance: count, data } of record.children) {
      if (!PROPERTY_LISTS.has(type)) continue;
      // Each property takes six bytes. The content of the long ones follows them all.
      for (let index = 0, content = count * 6; index < count; index++) {
        const [key, value] = [data.readUInt16LE(index * 6), data.readInt32LE(index * 6 + 2)];
        this.#numbers.set(key & 0x3fff, value);
        if (key & 0x8000) this.#contents.set(key & 0x3fff, data.subarray(content, (content += value)));
      }
    }
  }

  get isContent(): boolean {
    return (this.#flags & (FLAG.deleted | FLAG.background)) === 0;
  }

  get isEmbeddedObject(): boolean {
    return (this.#flags & FLAG.embedded) !== 0;
  }

  get isConnector(): boolean {
    return (this.#flags & FLAG.connector) !== 0 || this.#number(PROPERTY.arrowHead) !== 0;
  }

  get isHidden(): boolean {
    return (this.#number(PROPERTY.groupFlags) & HIDDEN) === HIDDEN;
  }

  get isTable(): boolean {
    return (this.#number(PROPERTY.table) & 1) !== 0;
  }

  get isOpaqueRectangle(): boolean {
    const isSolid =
      this.#number(PROPERTY.fillType) === 0 &&
      (this.#numbers.get(PROPERTY.opacity) ?? FIXED_POINT_ONE) === FIXED_POINT_ONE;
    return (
      this.record.child(ART.identity)?.instance === RECTANGLE &&
      isSolid &&
      (this.#number(PROPERTY.fillFlags) & FILLED) === FILLED
    );
  }

  get isBehindText(): boolean {
    return (this.#number(PROPERTY.groupFlags) & BEHIND_TEXT) === BEHIND_TEXT;
  }

  /** In hex, with blue first. Undefined if the shape states none. */
  get fillColour(): string | undefined {
    return this.#numbers.get(PROPERTY.fillColour)?.toString(16).padStart(6, '0');
  }

  get hasFillColour(): boolean {
    return this.#numbers.has(PROPERTY.fillColour) || this.#number(PROPERTY.fillType) !== 0;
  }

  get description(): string {
    return terminatedText(this.#contents.get(PROPERTY.description));
  }

  get wordArt(): string {
    return terminatedText(this.#contents.get(PROPERTY.wordArt));
  }

  /** Which of the file's pictures it shows, from 1, or else 0. */
  get pictureNumber(): number {
    return this.#number(PROPERTY.picture);
  }

  /** Which of a doc's text boxes it shows, from 1, or else 0. */
  get textBoxNumber(): number {
    return this.#number(PROPERTY.textBox) >>> 16;
  }

  /** `entry` holds the picture itself, or else its offset in the stream `elsewhere`. */
  storedPicture(entry: BinaryRecord | undefined, elsewhere: Buffer): StoredPicture | undefined {
    if (entry?.type !== ART.pictureEntry || entry.data.length < ENTRY.bytes) return undefined;
    const inside = entry.data.subarray(ENTRY.bytes + entry.data.readUInt8(ENTRY.nameBytes));
    const bytes = inside.length > 0 ? inside : elsewhere.subarray(entry.data.readUInt32LE(ENTRY.offset));
    const picture = bytes.length > ENTRY.bytes ? new BinaryRecord(bytes) : undefined;
    if (!picture || !VIEWABLE_PICTURES.has(picture.type)) return undefined;
    // One or two checksums of 16 bytes and a tag come first.
    const content = picture.data.subarray(picture.instance % 2 === 1 ? 33 : 17);
    const share = (side: number) => Math.max(0, this.#number(PROPERTY.crop + side)) / FIXED_POINT_ONE;
    return {
      bytes: () => Promise.resolve(content),
      crop: { top: share(0), bottom: share(1), left: share(2), right: share(3) },
    };
  }

  #number(property: number): number {
    return this.#numbers.get(property) ?? 0;
  }
}

/** A picture in a line of a doc is a shape, followed by the entry for its picture. */
export function inlinePicture(bytes: Buffer): { description: string; stored: StoredPicture | undefined } {
  const [first, entry] = recordsIn(bytes);
  const shape = first?.type === ART.shape ? new ArtShape(first) : undefined;
  return { description: shape?.description ?? '', stored: shape?.storedPicture(entry, Buffer.alloc(0)) };
}
