import iconv from 'iconv-lite';
import { ExtractionError } from '../../../extraction-error.ts';
import { wideText } from '../../../wide-text.ts';
import { entriesIn, indexAt, type DocFile, type Entry } from './doc-file.ts';
import { Cursor } from './records.ts';

const PAGE_BYTES = 512;
const PAGE_NUMBER_BITS = 0x3f_ffff;
/** A piece with this bit in its offset has one byte for each character. */
const ONE_BYTE = 0x4000_0000;
const SHARED_CHANGES = 1;
/** The ends of a paragraph, a cell and a section. */
// eslint-disable-next-line no-control-regex -- Word marks structure with control characters
const AFTER_PARAGRAPH_END = /(?<=[\r\x07\f])/;
const NONE = Buffer.alloc(0);

/** Characters with the same formatting. */
interface Span {
  text: string;
  position: number;
  /** How its formatting differs from its style's. */
  changes: Buffer;
}

export interface StoredParagraph {
  /** The last character of the last span is the paragraph's end. */
  spans: Span[];
  style: number;
  changes: Buffer;
}

/** The text of a doc. It is stored in pieces, and its formatting is listed by offset in the stream. */
export class DocText {
  readonly #main: Buffer;
  readonly #pieces: Entry[];
  /** A file that was saved quickly keeps later changes of formatting with its pieces. */
  readonly #pieceChanges: Buffer[] = [];
  readonly #characters: Entry[];
  readonly #paragraphs: Entry[];
  /** A damaged file can name the same text again and again. A sound one has a byte for each character. */
  #charactersLeft: number;

  constructor(file: DocFile) {
    this.#main = file.main;
    this.#charactersLeft = file.main.length * 2;
    const table = new Cursor(file.table('pieces'));
    while (table.number(1) === SHARED_CHANGES) this.#pieceChanges.push(table.bytes(table.number(2)));
    this.#pieces = entriesIn(table.bytes(table.number(4)), 8);
    this.#characters = this.#formats(file.entries('characterPages', 4), 1, (page) =>
      page.bytes(page.number(1)),
    );
    this.#paragraphs = this.#formats(file.entries('paragraphPages', 4), 13, (page) => {
      const words = page.number(1);
      return page.bytes(words > 0 ? words * 2 - 1 : page.number(1) * 2);
    });
  }

  *paragraphs(start: number, end: number): Generator<StoredParagraph> {
    let spans: Span[] = [];
    for (let position = start; position < end;) {
      const piece = this.#pieces[indexAt(this.#pieces, position)];
      if (!piece || piece.start > position) throw new ExtractionError('unreadable');
      const [stored, modifier] = [piece.data.readUInt32LE(2), piece.data.readUInt16LE(6)];
      const width = stored & ONE_BYTE ? 1 : 2;
      let offset = (width === 1 ? (stored - ONE_BYTE) >>> 1 : stored) + (position - piece.start) * width;
      const format = this.#characters[indexAt(this.#characters, offset)];
      const length = Math.min(
        end - position,
        piece.end - position,
        Math.ceil(((format?.end ?? Infinity) - offset) / width),
      );
      const bytes = this.#main.subarray(offset, offset + length * width);
      this.#charactersLeft -= length;
      if (length < 1 || bytes.length < length * width || this.#charactersLeft < 0)
        throw new ExtractionError('unreadable');

      const later = modifier & 1 ? this.#pieceChanges[modifier >> 1] : undefined;
      const withLater = (changes: Buffer) => (later ? Buffer.concat([changes, later]) : changes);
      const changes = withLater(format?.data ?? NONE);
      for (const text of (width === 1 ? iconv.decode(bytes, 'windows-1252') : wideText(bytes)).split(
        AFTER_PARAGRAPH_END,
      )) {
        spans.push({ text, position, changes });
        position += text.length;
        offset += text.length * width;
        if (!'\r\x07\f'.includes(text.slice(-1))) continue;
        const data = this.#paragraphs[indexAt(this.#paragraphs, offset - width)]?.data ?? NONE;
        yield {
          spans,
          style: data.length < 2 ? 0 : data.readUInt16LE(0),
          changes: withLater(data.subarray(2)),
        };
        spans = [];
      }
    }
    if (spans.length > 0) yield { spans, style: 0, changes: NONE };
  }

  /** Formats are kept in pages. Each lists stretches of the stream, and where in the page their formats are. */
  #formats(pages: Entry[], entryBytes: number, read: (page: Cursor) => Buffer): Entry[] {
    return [...new Set(pages.map(({ data }) => data.readUInt32LE() & PAGE_NUMBER_BITS))].flatMap((number) => {
      const page = this.#main.subarray(number * PAGE_BYTES, (number + 1) * PAGE_BYTES);
      return entriesIn(page, entryBytes, page.readUInt8(PAGE_BYTES - 1)).map(({ start, end, data }) => {
        const at = data.readUInt8() * 2;
        return { start, end, data: at === 0 ? NONE : read(new Cursor(page, at)) };
      });
    });
  }
}
