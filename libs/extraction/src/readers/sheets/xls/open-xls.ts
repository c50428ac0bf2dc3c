import { readFile } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { ExtractionError, throwIfPastEnd } from '../../../extraction-error.ts';
import type { Source } from '../../../source.ts';
import { styleFormats } from '../formats/cell-format.ts';
import type { Workbook } from '../workbook.ts';
import { readCompoundStream } from '../../../compound-file.ts';
import { RECORD, recordAt, StringReader, walkSubstream, type BiffRecord } from './records.ts';
import { sheetRows, type SheetContext } from './sheet-rows.ts';

const EXCEL_97 = 0x0600;
const [WORKSHEET, CHART] = [0, 2];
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
  const formatIds = all(RECORD.xf).map(({ data }) => data.readUInt16LE(2));
  const context: SheetContext = {
    encoding,
    formatOf: styleFormats(formatIds, new Map(patterns), setting(RECORD.date1904) === 1),
    sharedString: sharedStrings(all(RECORD.sst)[0]),
  };

  const sheets = all(RECORD.boundSheet).map((record) => ({
    name: new StringReader(record, 6).read(1, encoding),
    hidden: (record.data.readUInt8(4) & 3) !== 0,
    isChart: record.data.readUInt8(5) === CHART,
    rows: () => (record.data.readUInt8(5) === WORKSHEET ? checkedRows(stream, record, context) : []),
  }));
  if (sheets.length === 0) throw new ExtractionError('unreadable');
  return { sheets, [Symbol.asyncDispose]: () => Promise.resolve() };
}

function* checkedRows(stream: Buffer, sheet: BiffRecord, context: SheetContext) {
  try {
    yield* sheetRows(stream, sheet.data.readUInt32LE(0), context);
  } catch (error) {
    throwIfPastEnd(error);
  }
}

function encodingOf(codePage: number): string {
  const name = MAC_ROMAN.includes(codePage) ? 'macintosh' : `cp${codePage}`;
  return iconv.encodingExists(name) ? name : 'cp1252';
}

/** Reads the table of strings only as far as cells point. */
function sharedStrings(table: BiffRecord | undefined): (index: number) => string {
  const reader = table && new StringReader(table, 8);
  const strings: string[] = [];
  return (index) => {
    while (strings.length <= index && reader?.hasMore()) strings.push(reader.read(2, null));
    return strings[index] ?? '';
  };
}
