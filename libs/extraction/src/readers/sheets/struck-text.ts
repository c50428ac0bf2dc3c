import { struck } from '../../marks.ts';
import { isBlank, textContent, type CellContent } from './workbook.ts';

/** A stretch of a cell's text in one font. Without `isStruck`, it is in the font of its cell. */
export interface Run {
  text: string;
  isStruck?: boolean | undefined;
}

/** A struck-out cell is shown, but has no value to calculate with. */
export function struckContent(content: CellContent): CellContent {
  if (isBlank(content) || !content.text) return content;
  return { text: struck(content.text), value: null, omits: 'struck' };
}

/** The value is the text that is not struck out, so `~~55~~45` counts as 45. */
export function runsContent(runs: Run[], isCellStruck = false): CellContent {
  const joined: { text: string; isStruck: boolean }[] = [];
  for (const { text, isStruck = isCellStruck } of runs) {
    const last = joined.at(-1);
    if (last?.isStruck === isStruck) last.text += text;
    else if (text) joined.push({ text, isStruck });
  }
  if (!joined.some(({ text, isStruck }) => isStruck && text.trim())) return textContent(plainText(joined));
  const kept = plainText(joined.filter(({ isStruck }) => !isStruck)).replace(/ {2,}/g, ' ');
  return {
    text: joined.map(({ text, isStruck }) => (isStruck ? struck(text) : text)).join(''),
    value: kept.trim() || null,
    omits: 'struck',
  };
}

export function plainText(text: string | Run[]): string {
  return typeof text === 'string' ? text : text.map((run) => run.text).join('');
}

/** The binary formats save a string whole, followed by the places where its font changes. */
export function runsOf(text: string, changes: { start: number; isStruck: boolean }[]): string | Run[] {
  if (changes.length === 0) return text;
  return [
    { text: text.slice(0, changes[0]?.start) },
    ...changes.map(({ start, isStruck }, index) => ({
      text: text.slice(start, changes[index + 1]?.start),
      isStruck,
    })),
  ];
}
