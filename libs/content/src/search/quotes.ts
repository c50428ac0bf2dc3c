import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { findQuote, type TextRange } from '#excerpt';
import type { PageBox } from '#extraction';
import type { UserFile } from '#files';
import { searchPassages } from '#ranking';
import { stillReading } from '../job-waiter.ts';
import { Parsers } from '../parsers.ts';
import { requireReady, type ReadyFile } from '../ready-file.ts';
import { RequestParsers } from '../request-parsers.ts';
import type { TextView } from '../text/text-view.ts';
import { pageAt } from './guides.ts';
import { IndexedFiles, type IndexedFile } from './indexed-files.ts';

export const LONGEST_QUOTE = 2000;
/** A quote is checked against this much text at a time, with enough around it for one that crosses the border. */
const WINDOW_CHARS = 100_000;
const MARGIN_CHARS = 2 * LONGEST_QUOTE;
/** In a longer text, only the passages with the quote's words are checked. */
const MOST_CHARS_TO_GO_THROUGH = 2_000_000;
const MOST_CANDIDATES = 30;
/** Our own labels are no part of a quote, also where one stands in the middle of a sentence. */
const OWN_LABEL = /^\[(?:Page|Printed page number:) [^\]\n]*\]$/gm;

export interface QuoteCheck {
  found: boolean;
  page: number | null;
  offset: number | null;
  length: number | null;
  boxes: PageBox[];
}

/** Checks a citation's words against the file, and says where they stand. */
@Injectable()
export class Quotes {
  constructor(
    private readonly indexed: IndexedFiles,
    private readonly parsers: Parsers,
    private readonly requestParsers: RequestParsers,
  ) {}

  async check(
    userFile: UserFile,
    text: string,
    page: number | undefined,
    signal: AbortSignal,
  ): Promise<QuoteCheck> {
    const file = requireReady(userFile);
    let indexed = file.truncated
      ? await this.indexed.onceWhole(file, { signal })
      : await this.indexed.now(file);
    if (!indexed) throw stillReading();
    let range = await locate(indexed, text, page);
    const untranscribed = file.pixelPages.length - file.transcribedPages.length;
    if (!range && (indexed.covers === 'whole' ? indexed.view.unreadPages.length : untranscribed) > 0) {
      const recognised = await this.indexed.onceRecognised(file, { signal });
      indexed = recognised ?? (await this.indexed.now(file));
      range = await locate(indexed, text, page);
      // A quote is not called false while pages that may hold it are unread.
      if (!range && !recognised) throw stillReading();
    }
    if (!range) return { found: false, page: null, offset: null, length: null, boxes: [] };

    const { view } = indexed;
    const foundOn = pageAt(indexed, range.start);
    const boxes =
      file.kind === 'pdf' && foundOn !== null ? await this.boxes(file, view, foundOn, range, signal) : [];
    return { found: true, page: foundOn, offset: range.start, length: range.end - range.start, boxes };
  }

  private async boxes(file: ReadyFile, view: TextView, page: number, range: TextRange, signal: AbortSignal) {
    const text = await view.slice(range.start, Math.min(range.end, view.pageStart(page + 1)));
    return this.requestParsers.use(file.userId, signal, async (pool) => {
      await using original = await this.parsers.open(file, signal);
      return await pool.run(
        'quoteBoxes',
        { source: original.source, page, text },
        { timeoutMs: this.parsers.deadlineMs },
      );
    });
  }
}

/** Looks on the given page first, then on the pages around it, and then everywhere. */
async function locate({ view, parts }: IndexedFile, quote: string, page: number | undefined) {
  const pages = (first: number, last: number) => ({
    start: view.pageStart(first),
    end: view.pageStart(last + 1),
  });
  const isLong = view.length > MOST_CHARS_TO_GO_THROUGH;
  const near = page === undefined ? [] : [pages(page, page), pages(page - 2, page + 2)];
  const nearby = await firstIn(
    view,
    near.filter(({ start, end }) => end - start <= MOST_CHARS_TO_GO_THROUGH),
    quote,
  );
  if (nearby || !isLong) return nearby ?? firstIn(view, [{ start: 0, end: view.length }], quote);
  const hits = (await searchPassages([parts], quote.replace(/["“”„]/g, ' '))).hits.slice(0, MOST_CANDIDATES);
  const candidates = hits.map((hit) => ({
    start: Math.max(0, view.offsetOf(hit) - LONGEST_QUOTE),
    end: view.offsetOf(hit) + hit.chars,
  }));
  return firstIn(view, candidates, quote);
}

/** The first place at which the quote starts within one of the ranges. */
async function firstIn(view: TextView, ranges: TextRange[], quote: string): Promise<TextRange | undefined> {
  for (const range of ranges) {
    for (let from = range.start; from < range.end; from += WINDOW_CHARS) {
      const [base, to] = [Math.max(0, from - MARGIN_CHARS), Math.min(range.end, from + WINDOW_CHARS)];
      const text = (await view.slice(base, to + MARGIN_CHARS)).replace(OWN_LABEL, (label) =>
        ' '.repeat(label.length),
      );
      const found = findQuote(text, quote, from - base);
      if (found && base + found.start < to) return { start: base + found.start, end: base + found.end };
      await setImmediate();
    }
  }
  return undefined;
}
