import type { Guide } from '#excerpt';
import { describeFile } from './describe-file.ts';
import { fence, note, numbered, pageName, toolCall } from './labels.ts';
import { firstThatFit } from './lists.ts';
import { outlineLine } from './outline-note.ts';
import type { Part, PromptFile } from './types.ts';

const MOST_FILES_NAMED = 20;

interface Findings {
  hits: {
    file: PromptFile;
    page: number | null;
    offset: number;
    excerpt: string;
    pageLabels: readonly string[];
    isExact: boolean;
  }[];
  next: number | null;
  counts: { file: PromptFile; count: number }[];
  unsearched: { file: PromptFile; pages: number[] | null; pictures: number[] }[];
}

interface Search {
  query: string;
  /** Where these hits start among all. */
  from: number;
  /** Set if only this file was searched. */
  file: PromptFile | undefined;
}

/** The result of `resource_search`: the files with hits, the hits that fit the budget, and how to go on. */
export function renderFindings({ query, from, file }: Search, findings: Findings, budget: number): Part[] {
  const named = new Set([file?.resourceId]);
  const entries = findings.hits.map((hit) => {
    const head = named.has(hit.file.resourceId) ? '' : `${describeFile(hit.file)}\n`;
    named.add(hit.file.resourceId);
    const page = hit.page === null ? '' : ` (${pageName(hit.file, hit.page, hit.pageLabels)})`;
    return {
      head,
      line: `${file ? '' : `${hit.file.resourceId} `}offset ${hit.offset}${page}: ${hit.excerpt}\n`,
    };
  });
  const fitting = firstThatFit(
    entries.map(({ head, line }) => head + line),
    budget,
  ).length;
  const shown = entries.slice(0, Math.max(1, fitting));
  const next = shown.length < entries.length ? from + shown.length : findings.next;
  const more = JSON.stringify({ query, resource_id: file?.resourceId, cursor: String(next) });

  const [first] = findings.hits;
  const notes = [
    first
      ? note(
          `Matching pages or passages, of which the best are above: ${listOf(findings.counts, ({ count }) => String(count))}.`,
          from === 0 && !first.isExact && 'None has these exact words in this order.',
          `To read from the first place: ${toolCall('resource_read', first.file, { offset: first.offset })}`,
        )
      : note(
          from > 0
            ? 'There are no more hits.'
            : 'The words were not found. Try other words for the same thing.',
        ),
    next === null ? '' : note(`For more hits: resource_search ${more}`),
    findings.unsearched.length === 0
      ? ''
      : note(`Not searched: ${listOf(findings.unsearched, whyUnsearched)}.`),
  ];
  const heads = (file ? `${describeFile(file)}\n` : '') + shown.map(({ head }) => head).join('');
  const lines = shown.map(({ line }) => line).join('');
  return [{ type: 'text', text: heads + (lines && fence(lines)) + notes.join('') }];
}

function whyUnsearched({ pages, pictures }: Findings['unsearched'][number]): string {
  if (!pages) return 'all of it, as it is not read yet or cannot be';
  const unread = [
    pages.length > 0 && numbered('page', pages),
    pictures.length > 0 && numbered('picture', pictures),
  ];
  return `${unread.filter(Boolean).join(' and ')}, which OCR has not read`;
}

function listOf<Item extends { file: PromptFile }>(items: Item[], say: (item: Item) => string): string {
  const said = items.slice(0, MOST_FILES_NAMED).map((item) => `${item.file.resourceId}: ${say(item)}`);
  const more = items.length - said.length;
  return [...said, ...(more > 0 ? [`and ${more} more files`] : [])].join('; ');
}

/** The result of `resource_outline`, from its item number `from` on. */
export function renderOutline(
  file: PromptFile,
  { outline, pageLabels }: Guide,
  from: number,
  budget: number,
): Part[] {
  const lines = firstThatFit(
    outline.slice(from).map((item) => outlineLine(file, item, pageLabels)),
    budget,
  );
  const next = from + lines.length;
  const closing =
    next < outline.length
      ? `For the rest: ${toolCall('resource_outline', file, { cursor: String(next) })}`
      : outline.length > 0
        ? 'Pass a page or offset to resource_read.'
        : 'This file has no headings. Use resource_search.';
  return [
    {
      type: 'text',
      text: `${describeFile(file)}\n${lines.length > 0 ? fence(lines.join('')) : ''}${note(closing)}`,
    },
  ];
}
