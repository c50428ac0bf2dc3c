import type { Evidence } from './evidence.ts';
import { hintIn, type NameHint } from './name-hints.ts';
import type { DateOrder } from './parse-date.ts';
import type { DecimalMark, Side } from './parse-number.ts';

/** Text affinity, for numbers such as 1.234 in a file that does not show whether the point marks thousands. */
export const AMBIGUOUS_NUMBER = 'AMBIGUOUS TEXT';

/** A few padded values among many numbers are slips. From this share on, or from this length on, they are codes. */
const PADDED_CODES = { share: 0.1, length: 5, fixedLength: 3 };

/** How a column is declared, and what becomes of each of its cells. */
export interface ColumnType {
  /** Empty for a column of mixed values, so that SQLite converts none of them. */
  declared: 'INTEGER' | 'REAL' | 'BOOLEAN' | 'TEXT' | typeof AMBIGUOUS_NUMBER | '';
  /** How its text is read. Null keeps it as typed. */
  reading: DecimalMark | DateOrder | 'yearFirst' | 'plainDates' | 'booleans' | null;
  /** Amounts that are marked with this side count as negative. */
  negativeSide?: Side | undefined;
  /** Set for amounts. One that is merged over several rows then counts in the first alone. */
  countsMergedOnce?: boolean;
  /** Why a column of digits stays text. */
  holds?: 'codes' | 'versions';
}

/** What the rest of a file shows about its numbers. */
export interface Conventions {
  /** Only a CSV has one. */
  delimiter?: string | undefined;
  /** The mark that a document's other figures use. */
  decimalMark?: DecimalMark | undefined;
}

/** Gives each column the type and the convention that its values show. */
export function decideTypes(
  columns: Map<number, Evidence>,
  names: Map<number, string>,
  conventions: Conventions,
): Map<number, ColumnType> {
  const all = Array.from(columns, ([column, evidence]) => {
    const hint = hintIn(names.get(column) ?? '');
    const holds = keptAsText(evidence, hint);
    return { column, evidence, hint, holds, isNumeric: !holds && isNumeric(evidence) };
  });
  const marks = new Set(all.filter((each) => each.isNumeric).flatMap(({ evidence }) => [...evidence.marks]));
  if (marks.size === 0 && conventions.decimalMark) marks.add(conventions.decimalMark);
  const dated = all.filter(({ evidence, hint }) => holdsDates(evidence, hint));
  const orders = new Set(
    dated.flatMap(({ evidence: { dates } }) => (dates.isYearFirst ? [] : [...dates.orders])),
  );
  const firstColumn = Math.min(...columns.keys());

  function typeOf({ column, evidence, hint, holds, isNumeric }: (typeof all)[number]): ColumnType {
    if (holds) return { declared: 'TEXT', reading: null, holds };
    if (isNumeric) {
      const isLabel = hint
        ? hint !== 'amount'
        : evidence.years === evidence.numbers || (column === firstColumn && evidence.fractions['.'] === 0);
      const type = numberType(evidence, decimalMark(evidence, marks, conventions.delimiter));
      return { ...type, negativeSide: negativeSide(evidence), countsMergedOnce: !isLabel };
    }
    const { booleans, values, numbers, padded, longIds, savedNumbers, dates } = evidence;
    if (booleans * 2 > values && numbers + padded + longIds === 0)
      return { declared: 'BOOLEAN', reading: 'booleans' };
    const declared = savedNumbers > 0 ? '' : 'TEXT';
    if (!holdsDates(evidence, hint)) return { declared, reading: null, countsMergedOnce: hint === 'amount' };
    if (dates.isYearFirst) return { declared, reading: 'yearFirst' };
    return { declared, reading: onlyOne(dates.orders.size > 0 ? dates.orders : orders) ?? 'plainDates' };
  }
  return new Map(all.map((each) => [each.column, typeOf(each)]));
}

/** Whole numbers beside some such as 00501 are codes too, and 1.1 beside 1.10 is a version. */
function keptAsText(column: Evidence, hint: NameHint): ColumnType['holds'] {
  const { padded, longestPadded, wholeLengths, values } = column;
  const isWhole = column.fractions['.'] + column.marks.size + column.doubtfulMarks.size === 0;
  if (isWhole && column.longIds > 0) return 'codes';
  if (hint === 'amount') return undefined;
  if (isWhole && padded > 0) {
    const hasOneLength = wholeLengths.shortest === wholeLengths.longest;
    const areCodes =
      hint === 'code' ||
      padded >= values * PADDED_CODES.share ||
      longestPadded >= (hasOneLength ? PADDED_CODES.fixedLength : PADDED_CODES.length);
    return areCodes ? 'codes' : undefined;
  }
  if (column.savedNumbers > column.numbers / 2 || column.currencies.size > 0 || column.numbers === 0)
    return undefined;
  if (hint === 'version' || hint === 'code')
    return column.hasTrailingZero || column.dotted > 0 ? 'versions' : undefined;
  return column.hasTwoSpellings && column.couldBeVersions ? 'versions' : undefined;
}

/** Among durations, which are numbers of days, one of under a day looks like a time. */
function isNumeric({ numbers, padded, savedNumbers, times, values, currencies }: Evidence): boolean {
  const figures = numbers + padded + (savedNumbers > 0 ? times : 0);
  return figures > 0 && figures * 2 >= values && currencies.size < 2;
}

/** Sort codes and versions can pass for dates with short years, but rarely all of them. */
function holdsDates({ dates, values }: Evidence, hint: NameHint): boolean {
  const mayBeCodes = dates.triples.others * 10 > dates.triples.dates || hint === 'version';
  return dates.count * 2 > values && !(dates.triples.dates > 0 && mayBeCodes);
}

/** Credits count against debits. Where only one side is marked, the marked amounts count against the others. */
function negativeSide({ sides, numbers }: Evidence): Side | undefined {
  if (sides.signed > 0 || sides.CR === numbers || sides.DR === numbers) return undefined;
  return sides.CR > 0 ? 'CR' : sides.DR > 0 ? 'DR' : undefined;
}

/** Goes by the column itself, then by the other columns, then by the delimiter. Undefined if none can tell. */
function decimalMark(
  column: Evidence,
  inFile: Set<DecimalMark>,
  delimiter?: string,
): DecimalMark | undefined {
  if (column.doubtfulMarks.size === 0) return onlyOne(column.marks) ?? '.';
  if (column.marks.size > 0) return onlyOne(column.marks);
  if (delimiter === ',' && column.doubtfulMarks.has('.')) return onlyOne(inFile) === ',' ? undefined : '.';
  if (inFile.size > 0) return onlyOne(inFile);
  if (delimiter === ',' || ['$', '£', '₹', '¥', '₩'].some((currency) => column.currencies.has(currency)))
    return '.';
  // Semicolons go with decimal commas, and everything else mostly with points.
  const usual = delimiter === ';' ? ',' : '.';
  return onlyOne(column.doubtfulMarks) === usual ? usual : undefined;
}

function numberType(column: Evidence, mark: DecimalMark | undefined): ColumnType {
  if (!mark) return { declared: column.savedNumbers > 0 ? '' : AMBIGUOUS_NUMBER, reading: null };
  if (column.numbers + column.padded + column.times < column.values) return { declared: '', reading: mark };
  return { declared: column.fractions[mark] + column.times > 0 ? 'REAL' : 'INTEGER', reading: mark };
}

function onlyOne<T>(choices: Set<T>): T | undefined {
  return choices.size === 1 ? [...choices][0] : undefined;
}
