import { count, quoteText } from '../wording.ts';
import { AMBIGUOUS_NUMBER, type ColumnType } from './column-type.ts';
import type { Evidence } from './evidence.ts';
import { hintIn } from './name-hints.ts';
import { quoteName } from '../names.ts';
import { FIRST_SHORT_YEAR } from './parse-date.ts';

const ORDERS = { dayFirst: 'day first', monthFirst: 'month first', yearFirst: 'year first' };

/** Each way in which a column's values are not simply its cells. */
export function columnNotes(name: string, column: Evidence, type: ColumnType): string[] {
  const remarks = [...omissions(column, type), ...onNumbers(name, column, type), ...onDates(column, type)];
  return remarks.filter((remark) => remark !== false).map((remark) => `${quoteName(name)} ${remark}`);
}

function omissions({ unknowns, omitted, mergedNumbers }: Evidence, { countsMergedOnce }: ColumnType) {
  return [
    unknowns > 0 &&
      `has no value in ${count(unknowns, 'cell')} whose formula failed or was never calculated.`,
    omitted.struck > 0 && `leaves out what is struck out in ${count(omitted.struck, 'cell')}.`,
    omitted.invisible > 0 && `has no value in ${count(omitted.invisible, 'cell')} whose format hides it.`,
    mergedNumbers > 0 &&
      (countsMergedOnce
        ? 'has amounts that are merged over several rows. Each is in its first row only, so that a sum counts it once.'
        : 'has merged cells, and repeats their value in each row. A sum of it would count them more than once.'),
  ];
}

function onNumbers(name: string, column: Evidence, { declared, reading, negativeSide, holds }: ColumnType) {
  const isRead = reading === '.' || reading === ',';
  const others =
    column.values - (isRead ? column.numbers + column.padded + column.times : column.savedNumbers);
  const example = column.firstText === undefined ? '' : `, such as ${quoteText(column.firstText)}`;
  const isNamedAsLabel = ['code', 'version'].includes(hintIn(name) ?? '');
  const { shortest, longest } = column.wholeLengths;
  const isText = declared === 'TEXT' && !holds && reading === null;
  const mixesCurrencies = column.currencies.size > 1 && !isRead;
  return [
    declared === '' &&
      others > 0 &&
      `mixes numbers with ${count(others, 'other value')}${example}. SUM and AVG skip text; ` +
        `to compare, sort or count only numbers, add WHERE typeof(${quoteName(name)}) = 'real'.`,
    mixesCurrencies && 'is text, because it mixes currencies.',
    declared === AMBIGUOUS_NUMBER &&
      'is text, because the file does not show whether its marks are for thousands or decimals.',
    isRead &&
      column.marks.size > 1 &&
      'has both decimal points and decimal commas. Each value is read by its own.',
    isText &&
      !mixesCurrencies &&
      !isNamedAsLabel &&
      (column.measures + column.numbers) * 2 > column.values &&
      `is text${example}, so it sorts and compares as text and not by size.`,
    holds === 'codes' &&
      !isNamedAsLabel &&
      (shortest < longest || (column.longIds > 0 && column.numbers > 0)) &&
      'is text, because some of its values have leading zeros or too many digits. CAST it to compare by size.',
    holds === 'versions' &&
      'is text, because values such as 1.10 look like versions. It sorts as text; CAST it if they are decimals.',
    isRead && column.padded > 0 && `reads ${count(column.padded, 'value')} with a leading zero as a number.`,
    isRead &&
      column.dayCounts === column.values &&
      /date|datum|fecha/i.test(name) &&
      `seems to hold a spreadsheet's day numbers. For dates, use date('1899-12-30', ${quoteName(name)} || ' days').`,
    negativeSide !== undefined &&
      `counts amounts marked ${negativeSide} as negative, and the others as positive.`,
  ];
}

function onDates({ dates, values, firstText = '' }: Evidence, { reading, declared }: ColumnType) {
  if (reading === null || reading === '.' || reading === ',' || reading === 'booleans') return [];
  const isUnordered = reading === 'plainDates' && (dates.isDoubtful || dates.orders.size > 0);
  const order = reading === 'plainDates' ? '' : `, ${ORDERS[reading]}`;
  return [
    isUnordered &&
      'keeps its dates as typed, because the file does not show whether day or month comes first. ' +
        'They do not sort or compare as dates.',
    !isUnordered &&
      dates.hasShortYears &&
      `reads its dates with two-digit years as ${FIRST_SHORT_YEAR} to ${FIRST_SHORT_YEAR + 99}${order}.`,
    declared === 'TEXT' &&
      firstText !== '' &&
      `mixes dates with ${count(values - dates.count, 'other value')}, such as ${quoteText(firstText)}.`,
  ];
}
