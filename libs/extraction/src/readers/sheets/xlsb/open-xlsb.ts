import type { Limits, Source } from '../../../source.ts';
import type { Range } from '../addresses.ts';
import { cellStyles, type SavedStyle } from '../formats/cell-styles.ts';
import { sheetSpan, type FormulaNames } from '../formulas/formula-text.ts';
import { plainText, type Run } from '../struck-text.ts';
import type { Overlay, Workbook } from '../workbook.ts';
import { isStruckFont } from '../xls/binary-values.ts';
import { withMerges } from '../xlsx/merges.ts';
import { openPackage, type ListedSheet } from '../xlsx/open-package.ts';
import { readRecords, RECORD, scanRecords, type Fields } from './records.ts';
import { sheetRows } from './sheet-rows.ts';

type Chunks = Iterable<Buffer> | AsyncIterable<Buffer>;

/** The property of a conditional format that strikes out text: its type, its length, and the value true. */
const STRIKE_OUT_PROPERTY = Buffer.from('1d00050001', 'hex');
const LINKED_BOOKS = new Set<number>([RECORD.supBookSrc, RECORD.supSelf, RECORD.supSame, RECORD.supAddin]);

export function openXlsb(source: Source, limits: Limits): Promise<Workbook> {
  return openPackage(source, limits, 'bin', async (zip, parts) => {
    const chunksOf = (part: string | undefined) => (part ? zip.stream(part) : []);
    const { listed, is1904, names } = await readWorkbookPart(chunksOf(parts.workbook));
    const { styles, patterns, struckFonts, strikesByRule } = await readStyles(chunksOf(parts.styles));
    const strings: (string | Run[])[] = [];
    await readRecords(chunksOf(parts.strings), (type, fields) => {
      if (type === RECORD.sstItem) strings.push(fields.richString(struckFonts));
    });
    const context = { strings, struckFonts, names, styleOf: cellStyles(styles, patterns, is1904) };
    return {
      listed,
      strikesByRule,
      comments: (part) => readComments(zip.stream(part)),
      rows(part, layout, thorough) {
        const saved = sheetRows(zip.stream(part), context, layout);
        return withMerges(saved, layout, thorough, (mostBytes) => findMerges(zip.stream(part), mostBytes));
      },
    };
  });
}

async function readWorkbookPart(chunks: Chunks) {
  const listed: ListedSheet[] = [];
  const definedNames: string[] = [];
  const books: number[] = [];
  const links: { book: number; first: number; last: number }[] = [];
  let is1904 = false;
  await readRecords(chunks, (type, fields) => {
    if (type === RECORD.wbProp) is1904 = (fields.integer(1) & 1) === 1;
    else if (type === RECORD.bundleSh) {
      listed.push({ hidden: fields.integer(4) !== 0, id: fields.skip(4).string(), name: fields.string() });
    } else if (type === RECORD.name) definedNames.push(fields.skip(9).string());
    else if (LINKED_BOOKS.has(type)) books.push(type);
    else if (type === RECORD.externSheet) {
      for (let left = fields.integer(4); left > 0; left--) {
        links.push({ book: fields.integer(4), first: fields.integer(4), last: fields.integer(4) });
      }
    }
  });
  const sheetNames = listed.map(({ name }) => name);
  const names: FormulaNames = {
    definedName: (index) => definedNames[index],
    sheet(index) {
      const link = links[index];
      return link && books[link.book] === RECORD.supSelf
        ? sheetSpan(sheetNames, link.first, link.last)
        : undefined;
    },
  };
  return { listed, is1904, names };
}

async function readStyles(chunks: Chunks) {
  const styles: SavedStyle[] = [];
  const patterns = new Map<number, string>();
  const struckFonts: boolean[] = [];
  // The named styles come first, in records of the same type.
  let inCellStyles = false;
  let strikesByRule = false;
  await readRecords(chunks, (type, fields) => {
    if (type === RECORD.fmt) patterns.set(fields.integer(2), fields.string());
    else if (type === RECORD.font) struckFonts.push(isStruckFont(fields.bytes(4)));
    else if (type === RECORD.dxf) strikesByRule ||= fields.rest().includes(STRIKE_OUT_PROPERTY);
    else if (type === RECORD.beginCellXFs) inCellStyles = true;
    else if (type === RECORD.xf && inCellStyles) {
      styles.push({ formatId: fields.skip(2).integer(2), isStruck: struckFonts[fields.integer(2)] ?? false });
    }
  });
  return { styles, patterns, struckFonts, strikesByRule };
}

async function readComments(chunks: Chunks): Promise<Overlay[]> {
  const comments: Overlay[] = [];
  const authors: string[] = [];
  await readRecords(chunks, (type, fields) => {
    const last = comments.at(-1);
    if (type === RECORD.commentAuthor) authors.push(fields.string());
    else if (type === RECORD.commentText && last) last.text = plainText(fields.richString([]));
    else if (type === RECORD.beginComment) {
      const author = authors[fields.integer(4)];
      const { top, left } = rangeIn(fields);
      comments.push({ kind: 'comment', row: top, column: left, text: '', author });
    }
  });
  return comments;
}

/** Undefined if the sheet is longer than `mostBytes`. */
async function findMerges(sheet: AsyncIterable<Buffer>, mostBytes: number): Promise<Range[] | undefined> {
  const ranges: Range[] = [];
  let bytes = 0;
  async function* counted() {
    for await (const chunk of sheet) {
      bytes += chunk.length;
      yield chunk;
    }
  }
  const scan = scanRecords(counted(), (type, fields) => {
    if (type === RECORD.mergeCell) ranges.push(rangeIn(fields));
  });
  while (bytes <= mostBytes) if ((await scan.next()).done) return ranges;
  await scan.return(undefined);
  return undefined;
}

function rangeIn(fields: Fields): Range {
  return {
    top: fields.integer(4),
    bottom: fields.integer(4),
    left: fields.integer(4),
    right: fields.integer(4),
  };
}
