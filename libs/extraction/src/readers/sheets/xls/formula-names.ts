import { sheetSpan, type FormulaNames } from '../formulas/formula-text.ts';
import { RECORD, StringReader, type BiffRecord } from './records.ts';

/** A list of linked workbooks has this in place of a path for the workbook itself. */
const THIS_WORKBOOK = Buffer.of(0x01, 0x04);

/** Looks up the sheets and the defined names that formulas refer to by number. */
export function formulaNames(globals: BiffRecord[], sheetNames: string[]): FormulaNames {
  const all = (type: number) => globals.filter((record) => record.type === type);
  const [books, names, [links]] = [all(RECORD.supBook), all(RECORD.lbl), all(RECORD.externSheet)];
  return {
    sheet(link) {
      const entry = links?.data.subarray(2 + link * 6, 8 + link * 6);
      if (entry?.length !== 6) return undefined;
      const isOwn = books[entry.readUInt16LE(0)]?.data.subarray(2).equals(THIS_WORKBOOK);
      return isOwn ? sheetSpan(sheetNames, entry.readUInt16LE(2), entry.readUInt16LE(4)) : undefined;
    },
    definedName(index) {
      const record = names[index];
      return record && new StringReader(record, 14).readOfLength(record.data[3] ?? 0, null).text;
    },
  };
}
