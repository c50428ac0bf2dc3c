// xls and xlsb save a formula as tokens in reverse Polish order. Their codes are those of [MS-XLS] 2.5.198.25.
import { wideText } from '../../../wide-text.ts';
import { columnLetters } from '../addresses.ts';
import { errorText } from '../xls/binary-values.ts';
import { FUNCTIONS } from './functions.ts';

/** What a formula refers to by number. Undefined where it is not known, as for a sheet of another workbook. */
export interface FormulaNames {
  sheet(link: number): string | undefined;
  definedName(index: number): string | undefined;
}

/** The two formats differ in the size of a row number, in how many columns they have, and in their strings. */
export const XLS_TOKENS = { rowBytes: 2, rows: 2 ** 16, columns: 2 ** 8 };
export const XLSB_TOKENS = { rowBytes: 4, rows: 2 ** 20, columns: 2 ** 14 };
type Dialect = typeof XLS_TOKENS;

/** From code 0x03 on. */
const OPERATORS = ['+', '-', '*', '/', '^', '&', '<', '<=', '=', '>=', '>', '<>', ' ', ',', ':'];
const [ATTRIBUTE_CHOOSE, ATTRIBUTE_SUM] = [0x04, 0x10];
const [RELATIVE_COLUMN, RELATIVE_ROW] = [0x4000, 0x8000];

/** Gives '' for a formula with a token that is not read here. Part of a formula would mislead. */
export function formulaText(
  tokens: Buffer,
  dialect: Dialect,
  cell: { row: number; column: number },
  names: FormulaNames,
): string {
  const stack: (string | undefined)[] = [];
  let position = 0;
  const take = (length: number) => tokens.subarray(position, (position += length));
  const integer = (length: number) => take(length).reduceRight((value, byte) => value * 256 + byte, 0);

  /** Writes a template around the last `count` values. */
  function wrap(count: number | undefined, before: string, between = '', after = ''): string | undefined {
    if (count === undefined || count > stack.length) return undefined;
    return before + stack.splice(stack.length - count).join(between) + after;
  }

  /** In a shared formula, the relative parts of an address count from the cell. */
  function reference(corners: 1 | 2, isShared = false): string {
    const rows = Array.from({ length: corners }, () => integer(dialect.rowBytes));
    const addresses = rows.map((row) => {
      const saved = integer(2);
      const [movesRow, movesColumn] = [saved & RELATIVE_ROW, saved & RELATIVE_COLUMN];
      const column = ((saved & 0x3fff) + (isShared && movesColumn ? cell.column : 0)) % dialect.columns;
      const number = ((row + (isShared && movesRow ? cell.row : 0)) % dialect.rows) + 1;
      return `${movesColumn ? '' : '$'}${columnLetters(column)}${movesRow ? '' : '$'}${number}`;
    });
    return addresses.join(':');
  }

  function onSheet(corners: 1 | 2): string | undefined {
    const sheet = names.sheet(integer(2));
    return sheet && `${sheet}!${reference(corners)}`;
  }

  function string(): string {
    const isXls = dialect === XLS_TOKENS;
    const length = integer(isXls ? 1 : 2);
    const isWide = !isXls || (integer(1) & 1) === 1;
    const text = isWide ? wideText(take(length * 2)) : take(length).toString('latin1');
    return `"${text.replaceAll('"', '""')}"`;
  }

  function call(savedCount?: number): string | undefined {
    const called = FUNCTIONS.get(integer(2));
    return called && wrap(savedCount ?? called.argumentCount, `${called.name}(`, ',', ')');
  }

  /** Most attributes only speed up calculation, and add no text. */
  function attribute(): string | undefined | null {
    const [flags, count] = [integer(1), integer(2)];
    if (flags & ATTRIBUTE_CHOOSE) take((count + 1) * 2);
    return flags & ATTRIBUTE_SUM ? wrap(1, 'SUM(', '', ')') : null;
  }

  function skip(length: number, text: string | null = null): string | null {
    take(length);
    return text;
  }

  const readers: Partial<Record<number, () => string | undefined | null>> = {
    0x12: () => wrap(1, '+'),
    0x13: () => wrap(1, '-'),
    0x14: () => wrap(1, '', '', '%'),
    0x15: () => wrap(1, '(', '', ')'),
    0x16: () => '',
    0x17: string,
    0x19: attribute,
    0x1c: () => errorText(integer(1)),
    0x1d: () => (integer(1) ? 'TRUE' : 'FALSE'),
    0x1e: () => String(integer(2)),
    0x1f: () => (position + 8 > tokens.length ? undefined : String(take(8).readDoubleLE())),
    0x21: () => call(),
    0x22: () => call(integer(1) & 0x7f),
    0x23: () => names.definedName(integer(4) - 1),
    0x24: () => reference(1),
    0x25: () => reference(2),
    0x26: () => skip(6),
    0x29: () => skip(2),
    0x2a: () => skip(dialect.rowBytes + 2, '#REF!'),
    0x2b: () => skip(2 * dialect.rowBytes + 4, '#REF!'),
    0x2c: () => reference(1, true),
    0x2d: () => reference(2, true),
    0x3a: () => onSheet(1),
    0x3b: () => onSheet(2),
  };

  while (position < tokens.length) {
    const saved = integer(1);
    // Operands come in three classes, which are written alike.
    const code = saved < 0x20 ? saved : (saved & 0x1f) | 0x20;
    const operator = OPERATORS[code - 0x03];
    const text = operator ? wrap(2, '', operator) : readers[code]?.();
    if (text === undefined) return '';
    if (text !== null) stack.push(text);
  }
  return position === tokens.length && stack.length === 1 ? (stack[0] ?? '') : '';
}

/** `Costs`, `'Q1 costs'` or `Jan:Mar`, as it stands before the `!` of a reference. */
export function sheetSpan(sheetNames: string[], first: number, last: number): string | undefined {
  const [from, to] = [sheetNames[first], sheetNames[last]];
  if (from === undefined || to === undefined) return undefined;
  const span = first === last ? from : `${from}:${to}`;
  return /^[\p{L}_][\p{L}\d_:]*$/u.test(span) ? span : `'${span.replaceAll("'", "''")}'`;
}
