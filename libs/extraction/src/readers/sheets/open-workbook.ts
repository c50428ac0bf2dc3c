import { ExtractionError } from '../../extraction-error.ts';
import type { Format, Limits, Source } from '../../source.ts';
import { openCsv } from './csv/open-csv.ts';
import { openOds } from './ods/open-ods.ts';
import type { Workbook } from './workbook.ts';
import { openXls } from './xls/open-xls.ts';
import { openXlsb } from './xlsb/open-xlsb.ts';
import { openXlsx } from './xlsx/open-xlsx.ts';

/** Its parsers are slow to load, and few files need them. */
const openMarkup = async (source: Source) => (await import('./markup/open-markup.ts')).openMarkup(source);

const openers: Partial<Record<Format, (source: Source, limits: Limits) => Promise<Workbook>>> = {
  xlsx: openXlsx,
  xlsb: openXlsb,
  // Only a file of text has an encoding.
  xls: (source) => (source.encoding ? openMarkup(source) : openXls(source)),
  ods: openOds,
  csv: openCsv,
  tsv: openCsv,
};

export async function openWorkbook(source: Source, limits: Limits): Promise<Workbook> {
  const open = openers[source.format];
  if (!open) throw new ExtractionError('unsupported_type');
  return open(source, limits);
}
