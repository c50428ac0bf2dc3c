import type { Unit } from './excerpt.ts';

/** A line or row is split only when keeping it whole would leave more of the budget than this unused. */
const MOST_UNUSED_CHARS = 4000;

/** The longest start of `text` that fits the budget and ends between two lines or rows. */
export function cutText(text: string, budget: number, unit: Unit): string {
  if (text.length <= budget) return text;
  const start = text.slice(0, characterBoundary(text, budget));
  const end = unit === 'rows' ? lastRowEnd(start) : start.lastIndexOf('\n') + 1;
  // Half a sentence is still of use, but half a row can show a wrong number.
  const mostUnused = unit === 'rows' ? MOST_UNUSED_CHARS : Math.min(MOST_UNUSED_CHARS, budget / 2);
  return budget - end > mostUnused ? start : start.slice(0, end);
}

/** The nearest index at or before `index` that does not split a surrogate pair. */
export function characterBoundary(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

/** A sheet is a label line and then CSV, where a line break inside quotes does not end a row. */
function lastRowEnd(sheet: string): number {
  let end = sheet.indexOf('\n') + 1;
  let quoted = false;
  for (let index = end; index < sheet.length; index++) {
    if (sheet[index] === '"') quoted = !quoted;
    else if (sheet[index] === '\n' && !quoted) end = index + 1;
  }
  return end;
}
