import { describeFile } from './describe-file.ts';
import { fence, note, numbered, pageNoun, toolCall } from './labels.ts';
import { firstThatFit } from './lists.ts';
import type { Part, PromptFile } from './types.ts';

/** With fewer of their words in common, two files are not versions of one text. */
const MIN_RELATED_SHARE = 0.2;
const CUT_MARK = '(…)';
const MARKS_CHARS = `[-${CUT_MARK}-]{+${CUT_MARK}+}\n`.length;

interface Side {
  text: string;
  isCut: boolean;
  page: number | null;
  offset: number;
}

interface Difference {
  first: Side;
  second: Side;
  before: string;
  after: string;
  isMove: boolean;
}

interface Comparison {
  total: number;
  differences: Difference[];
  sameShare: number;
  isTranscribed: boolean;
  unreadPages: [number[], number[]];
}

type Files = [first: PromptFile, second: PromptFile];

/** The result of `resource_compare`. Its differences are those from number `from` on, counted from 0. */
export function renderComparison(
  files: Files,
  comparison: Comparison,
  from: number,
  mostChars: number,
): Part[] {
  const { total, differences, sameShare, isTranscribed, unreadPages } = comparison;
  const [first, second] = files;
  // Each takes at most the whole budget, so that every call gives at least one.
  const lines = firstThatFit(
    differences.map((difference, at) => differenceText(files, difference, from + at + 1, mostChars)),
    mostChars,
  );
  const next = from + lines.length;
  const notes = note(
    total === 0
      ? 'No word differs.'
      : `${total} ${total === 1 ? 'difference' : 'differences'} in all. [-Words-] are only in the first file, and {+words+} only in the second.`,
    sameShare < MIN_RELATED_SHARE && 'The files have little in common, and may not be versions of one text.',
    lines.some((line) => line.includes(CUT_MARK)) &&
      `For the rest of a text that ends in ${CUT_MARK}, read at its offset.`,
    'Formatting, pictures, link addresses, line breaks and running heads are not compared.',
    isTranscribed && 'Some text was read by OCR, so a difference may be its mistake.',
    ...unreadPages.map(
      (pages, at) =>
        pages.length > 0 &&
        `Not compared, as OCR could not read them: ${numbered('page', pages)} of the ${at === 0 ? 'first' : 'second'} file.`,
    ),
    next < total &&
      `To go on: ${toolCall('resource_compare', first, { other_id: second.resourceId, cursor: String(next) })}`,
  );
  const content = lines.length > 0 ? fence(lines.join('')) : '';
  return [
    {
      type: 'text',
      text: `First: ${describeFile(first)}\nSecond: ${describeFile(second)}\n${content}${notes}`,
    },
  ];
}

function differenceText(files: Files, difference: Difference, number: number, mostChars: number): string {
  const { first, second, before, after, isMove } = difference;
  const heading = `${number}. ${isMove ? 'Moved. ' : ''}First: ${placeOf(files[0], first)}. Second: ${placeOf(files[1], second)}.\n`;
  const most = Math.max(0, Math.floor((mostChars - heading.length - MARKS_CHARS) / 4));
  const shown = ({ text, isCut }: Side) =>
    isCut || text.length > most ? text.slice(0, most) + CUT_MARK : text;
  const change = isMove
    ? shown(first)
    : (first.text && `[-${shown(first)}-]`) + (second.text && `{+${shown(second)}+}`);
  const [start, end] = isMove
    ? ['', '']
    : [before.slice(Math.max(0, before.length - most)), after.slice(0, most)];
  return `${heading}${start}${change}${end}\n`.toWellFormed();
}

function placeOf(file: PromptFile, { page, offset }: Side): string {
  return `${page === null ? '' : `${pageNoun(file)} ${page}, `}offset ${offset}`;
}
