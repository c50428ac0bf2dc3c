import { Injectable } from '@nestjs/common';
import { invalidArgs } from '#common';
import { tableSourceOf, type Comparison, type TextStyle } from '#extraction';
import type { UserFile } from '#files';
import { Parsers } from '../parsers.ts';
import { RequestParsers } from '../request-parsers.ts';
import type { TextView } from '../text/text-view.ts';
import { WholeText } from '../text/whole-text.ts';

/** About 1,500 pages. A parser holds every word of both files at once. */
const MOST_COMPARED_CHARS = 5_000_000;

/** The way in which a file's tables are written also tells which other marks its text has. */
const STYLES = { tabs: 'printed', markdown: 'markdown', cells: 'plain' } satisfies Record<string, TextStyle>;

interface FileComparison extends Comparison {
  /** For each file, the pages that OCR could not read, and that were therefore not compared. */
  unreadPages: [number[], number[]];
}

/** Compares the whole texts of two files, in a parser process. */
@Injectable()
export class Comparisons {
  constructor(
    private readonly wholeText: WholeText,
    private readonly requestParsers: RequestParsers,
    private readonly parsers: Parsers,
  ) {}

  /** Gives up to `most` differences after the first `skip`. The same files always give the same list. */
  async compare(
    [first, second]: [UserFile, UserFile],
    range: { skip: number; most: number },
    signal: AbortSignal,
  ): Promise<FileComparison> {
    const [a, b] = await Promise.all([
      this.wholeText.complete(first, signal),
      this.wholeText.complete(second, signal),
    ]);
    if (Math.max(a.length, b.length) > MOST_COMPARED_CHARS) {
      throw invalidArgs(
        `Only files of up to ${MOST_COMPARED_CHARS.toLocaleString('en')} characters can be compared. Use resource_query for tables, or ask the user to split the files.`,
      );
    }
    const comparison = await this.requestParsers.use(first.userId, signal, async (pool) => {
      const files = await Promise.all([textOf(first, a), textOf(second, b)]);
      return pool.run('compare', { files, ...range }, { timeoutMs: this.parsers.deadlineMs, signal });
    });
    return { ...comparison, unreadPages: [a.illegiblePages, b.illegiblePages] };
  }
}

async function textOf({ format }: UserFile, view: TextView) {
  return { chunks: await view.textOf(view.chunks), style: STYLES[tableSourceOf(format) ?? 'cells'] };
}
