// The streams of a Word 97 to 2003 file, and the tables in them. The layout is that of [MS-DOC].
import { readCompoundStream } from '../../../compound-file.ts';
import { ExtractionError } from '../../../extraction-error.ts';

const HEADER = { flags: 0x0a, storyLengths: 0x4c, tables: 0x9a };
const FLAG = { encrypted: 0x100, secondTableStream: 0x200 };

/** The place of each table in the header's list of offsets and lengths. */
const TABLES = {
  styles: 1,
  footnoteMarks: 2,
  footnoteTexts: 3,
  commentMarks: 4,
  commentTexts: 5,
  margins: 11,
  characterPages: 12,
  paragraphPages: 13,
  fonts: 15,
  pieces: 33,
  commentAuthors: 36,
  bodyShapes: 40,
  marginShapes: 41,
  endnoteMarks: 46,
  endnoteTexts: 47,
  drawings: 50,
  changeAuthors: 51,
  bodyBoxTexts: 56,
  marginBoxTexts: 58,
  lists: 73,
  listInstances: 74,
};
export type TableName = keyof typeof TABLES;

/** All of a file's text is one run of characters, with these parts in this order. */
const STORIES = [
  'body',
  'footnotes',
  'margins',
  'macros',
  'comments',
  'endnotes',
  'bodyBoxes',
  'marginBoxes',
] as const;
type Story = (typeof STORIES)[number];

/** A stretch of positions, with what a table says about it. */
export interface Entry {
  start: number;
  end: number;
  data: Buffer;
}

export class DocFile {
  readonly main: Buffer;
  /** Pictures, form fields, and formats that are too long for their usual place. */
  readonly data: Buffer;
  readonly #tables: Buffer;

  constructor(file: Buffer) {
    const main = readCompoundStream(file, ['worddocument']);
    if (!main) throw new ExtractionError('unreadable');
    const flags = main.readUInt16LE(HEADER.flags);
    if (flags & FLAG.encrypted) throw new ExtractionError('password_protected');
    const tables = readCompoundStream(file, [flags & FLAG.secondTableStream ? '1table' : '0table']);
    if (!tables) throw new ExtractionError('unreadable');
    this.main = main;
    this.#tables = tables;
    this.data = readCompoundStream(file, ['data']) ?? Buffer.alloc(0);
  }

  /** The table of lists goes on past its stated length, which `isOpenEnded` allows for. */
  table(name: TableName, { isOpenEnded = false } = {}): Buffer {
    const at = HEADER.tables + TABLES[name] * 8;
    const [offset, length] = [this.main.readUInt32LE(at), this.main.readUInt32LE(at + 4)];
    return this.#tables.subarray(offset, isOpenEnded && length > 0 ? undefined : offset + length);
  }

  story(story: Story): { start: number; end: number } {
    let [start, end] = [0, 0];
    for (let index = 0; index <= STORIES.indexOf(story); index++) {
      [start, end] = [end, end + this.main.readUInt32LE(HEADER.storyLengths + index * 4)];
    }
    return { start, end };
  }

  /** The entries of a table whose positions count from the start of a story. */
  entries(name: TableName, dataBytes: number, story: Story = 'body'): Entry[] {
    const { start: offset } = this.story(story);
    return entriesIn(this.table(name), dataBytes).map(({ start, end, data }) => ({
      start: start + offset,
      end: end + offset,
      data,
    }));
  }
}

/** Most tables are a list of positions, followed by a fixed number of bytes for each stretch between two. */
export function entriesIn(
  table: Buffer,
  dataBytes: number,
  count = Math.floor((table.length - 4) / (4 + dataBytes)),
): Entry[] {
  return Array.from({ length: Math.max(0, count) }, (_, index) => {
    const at = (count + 1) * 4 + index * dataBytes;
    return {
      start: table.readUInt32LE(index * 4),
      end: table.readUInt32LE(index * 4 + 4),
      data: table.subarray(at, at + dataBytes),
    };
  });
}

/** The index of the first entry that ends after a position. */
export function indexAt(entries: { end: number }[], position: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((entries[middle]?.end ?? 0) > position) high = middle;
    else low = middle + 1;
  }
  return low;
}
