import { Injectable } from '@nestjs/common';
import { isOutage, Problem } from '#common';
import type { UserFile } from '#files';
import { matchLocator, searchPassages } from '#ranking';
import { stillReading } from '../job-waiter.ts';
import { requireReady } from '../ready-file.ts';
import { excerptAround } from '../text/find-phrase.ts';
import { isWholeInExcerpt } from '../text/text-view.ts';
import { pageAt } from './guides.ts';
import { IndexedFiles, type IndexedFile, type Patience } from './indexed-files.ts';

/** One long scan must not hold up every search of its chat for as long as a search of the scan alone waits. */
const OCR_PATIENCE_AMONG_MANY_MS = 8000;
/** A hit's excerpt goes on for this long after the start of the match, and then has its usual surroundings. */
const MATCH_CHARS = 100;

interface HitRange {
  from: number;
  limit: number;
}

interface RankedHit<File> {
  file: File;
  page: number | null;
  offset: number;
  excerpt: string;
  pageLabels: readonly string[];
  /** Whether it has the whole search word for word. */
  isExact: boolean;
}

export interface RankedFindings<File> {
  hits: RankedHit<File>[];
  /** Where the next hits start among all, or null after the last. */
  next: number | null;
  /** How many passages match in each file that has any. */
  counts: { file: File; count: number }[];
  /** Files that were not searched at all have no `pages`. */
  unsearched: { file: File; pages: number[] | null }[];
}

/** Searches files by their words, and gives the best passages first. */
@Injectable()
export class RankedSearch {
  constructor(private readonly indexed: IndexedFiles) {}

  /** A file that cannot be searched, or not yet, is named among the `unsearched`. */
  async inMany<File extends UserFile>(
    files: readonly File[],
    text: string,
    range: HitRange,
    signal: AbortSignal,
  ) {
    const admitted = await this.indexed.admit(files);
    const indexOf = (file: File) =>
      this.awaitIndex(file, { signal, ms: OCR_PATIENCE_AMONG_MANY_MS }).catch((error: unknown) => {
        if (error instanceof Problem && !isOutage(error)) return undefined;
        throw error;
      });
    const sources = files.map(async (file) => ({
      file,
      indexed: admitted.has(file) ? await indexOf(file) : undefined,
    }));
    return this.search(await Promise.all(sources), text, range);
  }

  async inOne<File extends UserFile>(file: File, text: string, range: HitRange, signal: AbortSignal) {
    return this.search([{ file, indexed: await this.awaitIndex(file, { signal }) }], text, range);
  }

  private async search<File>(
    sources: { file: File; indexed: IndexedFile | undefined }[],
    text: string,
    { from, limit }: HitRange,
  ): Promise<RankedFindings<File>> {
    const all = await searchPassages(
      sources.map(({ indexed }) => indexed?.parts ?? []),
      text,
    );
    const wanted = all.slice(from, from + limit);
    const locate = matchLocator(text);

    const hitsOfFiles = sources.map(async ({ file, indexed }, at) => {
      const own = wanted.filter((hit) => hit.file === at);
      if (!indexed || own.length === 0) return [];
      const passages = await indexed.view.passages(own);
      return own.map((hit, index) => {
        const passage = passages[index]?.text ?? '';
        const start = locate(passage);
        const offset = indexed.view.offsetOf(hit) + start;
        const found = { file, page: hit.page ?? pageAt(indexed, offset), offset, isExact: hit.isExact };
        const excerpt = excerptAround(passage, start, start + MATCH_CHARS);
        return { rank: wanted.indexOf(hit), hit: { ...found, excerpt, pageLabels: indexed.pageLabels } };
      });
    });
    const counts = sources.map(({ file }) => ({ file, count: 0 }));
    for (const { file } of all) if (counts[file]) counts[file].count++;
    return {
      hits: (await Promise.all(hitsOfFiles))
        .flat()
        .sort((a, b) => a.rank - b.rank)
        .map(({ hit }) => hit),
      next: from + limit < all.length ? from + limit : null,
      counts: counts.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count),
      unsearched: sources
        .map(({ file, indexed }) => ({ file, pages: indexed?.view.pagesWithoutText ?? null }))
        .filter(({ pages }) => pages?.length !== 0),
    };
  }

  private async awaitIndex(userFile: UserFile, forOcr: Patience): Promise<IndexedFile> {
    const file = requireReady(userFile);
    if (isWholeInExcerpt(file)) return this.indexed.now(file);
    const whole = await this.indexed.onceWhole(file, { signal: forOcr.signal });
    if (!whole) throw stillReading();
    if (whole.view.unreadPages.length === 0) return whole;
    return (await this.indexed.onceRecognised(file, forOcr)) ?? this.indexed.now(file);
  }
}
