import type { Cell } from '../results.ts';
import { isMissing, numberDeclaration, type ColumnType, type Survey } from './column-type.ts';

const TIME_OF_DAY = /^(\d\d):(\d\d):(\d\d(?:\.\d+)?)$/;

class Counts {
  numbers = 0;
  fractions = 0;
  booleans = 0;
  times = 0;
  texts = 0;
}

/** A workbook's cells have their types already, so its columns are only declared to fit. */
export function surveyWorkbook(): Survey {
  const columns = new Map<number, Counts>();
  return {
    see(column, value) {
      let counts = columns.get(column);
      if (!counts) columns.set(column, (counts = new Counts()));
      if (typeof value === 'number') {
        counts.numbers++;
        if (!Number.isSafeInteger(value)) counts.fractions++;
      } else if (typeof value === 'boolean') counts.booleans++;
      else if (value !== null && !isMissing(value.trim()))
        counts[TIME_OF_DAY.test(value) ? 'times' : 'texts']++;
    },
    decide: () => new Map(columns.entries().map(([column, counts]) => [column, typeOf(counts)])),
  };
}

function typeOf({ numbers, fractions, booleans, times, texts }: Counts): ColumnType {
  if (numbers + booleans === 0) return { declared: 'TEXT', convert: (value) => value };
  if (numbers + times + texts === 0) return { declared: 'BOOLEAN', convert: amongNumbers };
  const declared = numberDeclaration({ others: texts, fractions: fractions + times });
  return { declared, convert: texts > numbers + booleans ? (value) => value : amongNumbers };
}

/** Among durations, which are days, one of under a day can look like a time. */
function amongNumbers(value: Cell): Cell {
  if (typeof value !== 'string') return value;
  const time = TIME_OF_DAY.exec(value);
  if (time) return (Number(time[1]) * 3600 + Number(time[2]) * 60 + Number(time[3])) / 86_400;
  return isMissing(value.trim()) ? null : value;
}
