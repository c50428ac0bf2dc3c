import type { Passage } from '#excerpt';
import { captionOf, initialsOf, isFigureCaption } from './references.ts';
import { wordsOf } from './words.ts';

const TITLE_CHARS = 250;
const TITLE_LINES = 4;
const LONGEST_HEADING = 80;
/** A line that starts this share of all pages is a running header, and says nothing of any one of them. */
const RUNNING_HEADER_SHARE = 0.1;
const LEAST_RUNNING_HEADERS = 4;

/** Our own labels are not the file's words. A picture's alternative text, which follows its mark, is. */
const OWN_LABEL = /^\[(?:Page|Slide|Printed page number:) [^\]\n]*\]$|\[Picture \d+\]/gm;
const PICTURE_MARK = /\[Picture (\d+)\]/g;
const CELL_BREAK = /\t| \| /;

/** What is indexed of one passage. */
export interface PassageFields {
  body: string[];
  /** Its first words, without a running header. */
  title: string[];
  /** The words of its headings and captions, and of the names of its tables' rows. */
  labels: string[];
  /** Keys for its captions and for the initials of its labels. */
  references: string[];
  /** The headings that it starts with. */
  names: string[][];
  /** The share of its characters that stand in table rows with numbers. */
  tableShare: number;
  pictures: number[];
  hasFigureCaption: boolean;
}

export function fieldsOf(passages: readonly Passage[]): PassageFields[] {
  const texts = passages.map(({ text }) => text.replace(OWN_LABEL, ''));
  const allLines = texts.map((text) => text.split('\n').filter((line) => line.trim()));
  const isRunningHeader = runningHeaders(allLines);
  return passages.map(({ text }, at) => {
    const lines = (allLines[at] ?? []).filter(
      (line, index) => index >= TITLE_LINES || !isRunningHeader(line),
    );
    const rows = lines.filter((line) => CELL_BREAK.test(line));
    const captions = lines.map(captionOf);
    const labels = [
      ...lines.filter((line, index) => isHeading(line) || captions[index]),
      ...rows.map((row) => row.split(CELL_BREAK, 1).join('')),
    ].map(wordsOf);
    return {
      body: wordsOf(texts[at] ?? ''),
      title: wordsOf(lines.join('\n').slice(0, TITLE_CHARS)),
      labels: labels.flat(),
      references: [
        ...new Set([...captions.filter((key) => key !== undefined), ...labels.flatMap(initialsOf)]),
      ],
      names: lines.slice(0, TITLE_LINES).filter(isHeading).map(wordsOf),
      tableShare: rows.filter((row) => /\d/.test(row)).join('').length / text.length,
      pictures: [...text.matchAll(PICTURE_MARK)].map(([, picture]) => Number(picture)),
      hasFigureCaption: captions.some((key) => key !== undefined && isFigureCaption(key)),
    };
  });
}

function isHeading(line: string): boolean {
  if (/^#{1,6} /.test(line)) return true;
  return line.length < LONGEST_HEADING && /^[\p{Lu}\p{Lo}\d][^\t]*[^\t.,;:。]$/u.test(line);
}

function runningHeaders(pages: string[][]): (line: string) => boolean {
  const withoutNumbers = (line: string) => line.slice(0, TITLE_CHARS).replace(/\d+/g, '');
  const counts = countEach(pages.map((lines) => lines.slice(0, TITLE_LINES).map(withoutNumbers)));
  const least = Math.max(LEAST_RUNNING_HEADERS, pages.length * RUNNING_HEADER_SHARE);
  return (line) => (counts.get(withoutNumbers(line)) ?? 0) >= least;
}

/** In how many of the lists each value occurs. */
export function countEach(lists: readonly string[][]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const list of lists)
    for (const value of new Set(list)) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
