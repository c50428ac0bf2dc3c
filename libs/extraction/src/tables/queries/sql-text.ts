import { quoteName } from '../names.ts';

/** Quoted text, quoted names and comments, within which a slash is no division. */
const QUOTED_OR_SLASH = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|\/\*[^]*?(?:\*\/|$)|\//g;

/** SQLite drops the fraction when it divides two whole numbers, which no spreadsheet does. */
export function withRealDivision(sql: string): string {
  return sql.replace(QUOTED_OR_SLASH, (token) => (token === '/' ? '* 1.0 /' : token));
}

/** Whether the statement passes a column straight to SUM, TOTAL or AVG. */
export function sumsDirectly(sql: string, column: string): boolean {
  const names = [quoteName(column), `[${column}]`, `\`${column}\``, column].map((name) =>
    RegExp.escape(name),
  );
  const qualifiers = '(?:(?:"[^"]*"|\\w+)\\.){0,2}';
  return new RegExp(`\\b(?:sum|total|avg)\\s*\\(\\s*${qualifiers}(?:${names.join('|')})\\s*\\)`, 'i').test(
    sql,
  );
}

/** A call whose arguments may hold quoted text, and calls of their own to a depth of three. */
const CALL = `\\b\\w+${[1, 2, 3].reduce((inner) => `\\((?:[^()'"]|'[^']*'|"[^"]*"|${inner})*\\)`, '(?!)')}`;
const COMPARED_CALL = new RegExp(`(?<==)${CALL}|${CALL}(?==)`, 'g');
const TEXT_OR_QUALIFIER = /('[^']*')|(?:"[^"]*"|\b[a-z_]\w*)\.|("[^"]*")/gi;

/** The calls on either side of an `=`, without the names of their tables: `trim(Ref)` for `trim(b.Ref) = a.Ref`. */
export function comparedCalls(sql: string): string[] {
  const calls = sql.replace(/\s*=\s*/g, '=').match(COMPARED_CALL) ?? [];
  return [...new Set(calls.map((call) => call.replace(TEXT_OR_QUALIFIER, '$1$2')))];
}
