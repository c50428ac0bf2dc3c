import { readFile } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { ExtractionError, throwIfPastEnd } from '../../../extraction-error.ts';
import type { Source } from '../../../source.ts';
import { cellStyles } from '../formats/cell-styles.ts';
import type { Run } from '../struck-text.ts';
import { countPictures, NOTHING_TO_CLOSE, type Sheet, type Workbook } from '../workbook.ts';
import { isStruckFont, WHITE_IN_PALETTE } from './binary-values.ts';
import { strikesByRule } from './conditional-formats.ts';
import { formulaNames } from './formula-names.ts';
import { readOverlays } from './overlays.ts';
import { readCompoundStream } from '../../../compound-file.ts';
import { RECORD, recordAt, StringReader, walkSubstream, type BiffRecord } from './records.ts';
import { sheetRows, type SheetContext } from './sheet-rows.ts';

const EXCEL_97 = 0x0600;
const [WORKSHEET, CHART] = [0, 2];
/** The format numbers its fonts 0, 1, 2, 3, 5 and so on. */
const SKIPPED_FONT = 4;
const MAC_ROMAN = [10_000, 32_768];

export function openXls(source: Source): Promise<Workbook> {
  return openRecords(source).catch(throwIfPastEnd);
}

async function openRecords(source: Source): Promise<Workbook> {
  const stream = readCompoundStream(await readFile(source.path), ['workbook', 'book']);
  if (!stream) throw new ExtractionError('unreadable');
  const globals: BiffRecord[] = [];
  walkSubstream(stream, 0, (type, position) => {
    if (type === RECORD.filePass) throw new ExtractionError('password_protected');
    globals.push(recordAt(stream, position));
  });
  const all = (type: number) => globals.filter((record) => record.type === type);
  const setting = (type: number) => all(type)[0]?.data.readUInt16LE(0);

  const encoding = setting(RECORD.bof) === EXCEL_97 ? null : encodingOf(setting(RECORD.codePage) ?? 0);
  const patterns = all(RECORD.format).map((record): [number, string] => [
    record.data.readUInt16LE(0),
    new StringReader(record, 2).read(encoding ? 1 : 2, encoding),
  ]);
  const fonts = all(RECORD.font).map(({ data }) => ({
    isStruck: isStruckFont(data),
    isWhite: WHITE_IN_PALETTE.has(data[4] ?? 0),
  }));
  const fontAt = (font: number) => fonts[font > SKIPPED_FONT ? font - 1 : font];
  const isFontStruck = (font: number) => fontAt(font)?.isStruck ?? false;
  const styles = all(RECORD.xf).map(({ data }) => ({
    formatId: data.readUInt16LE(2),
    isStruck: isFontStruck(data.readUInt16LE(0)),
    isWhite: !encoding && !!fontAt(data.readUInt16LE(0))?.isWhite && lacksFill(data),
  }));
  const listed = all(RECORD.boundSheet).map((record) => ({
    name: new StringReader(record, 6).read(1, encoding),
    start: record.data.readUInt32LE(0),
    hidden: (record.data.readUInt8(4) & 3) !== 0,
    kind: record.data.readUInt8(5),
  }));
  const sheetNames = listed.map(({ name }) => name);
  const context: SheetContext = {
    encoding,
    styleOf: cellStyles(styles, new Map(patterns), setting(RECORD.date1904) === 1),
    sharedString: sharedStrings(all(RECORD.sst)[0], isFontStruck),
    names: formulaNames(globals, sheetNames),
  };

  const sheets = listed.map(({ name, start, hidden, kind }): Sheet => {
    if (kind !== WORKSHEET) return { name, hidden, isChart: kind === CHART, rows: () => [] };
    return {
      name,
      hidden,
      rows: () => sheetRows(stream, start, context),
      countPictures: () => countPictures(readOverlays(stream, start, encoding)),
    };
  });
  if (sheets.length === 0) throw new ExtractionError('unreadable');
  const visible = listed.filter(({ hidden, kind }) => !hidden && kind === WORKSHEET);
  return {
    sheets,
    strikesByRule: visible.some(({ start }) => strikesByRule(stream, start)),
    ...NOTHING_TO_CLOSE,
  };
}

function encodingOf(codePage: number): string {
  const name = MAC_ROMAN.includes(codePage) ? 'macintosh' : `cp${codePage}`;
  return iconv.encodingExists(name) ? name : 'cp1252';
}

/** Reads the table of strings only as far as cells point. */
function sharedStrings(table: BiffRecord | undefined, isFontStruck: (font: number) => boolean) {
  const reader = table && new StringReader(table, 8);
  const strings: (string | Run[])[] = [];
  return (index: number) => {
    while (strings.length <= index && reader?.hasMore()) strings.push(reader.readRich(isFontStruck));
    return strings[index] ?? '';
  };
}

/** Since Excel 97, a style has its pattern in the top six bits of byte 17, and the pattern's colour after it. */
function lacksFill(style: Buffer): boolean {
  return (style[17] ?? 0) >> 2 === 0 || WHITE_IN_PALETTE.has((style[18] ?? 0) & 0x7f);
}
