import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { orNotFound, SingleFlight } from '#common';
import type { UserFile } from '#files';
import { buildIndex, INDEX_PART_CHARS, type IndexPart } from '#ranking';
import { ExtractionsRepository } from '../extractions/extractions.repository.ts';
import { JobWaiter } from '../job-waiter.ts';
import { requireReady, type ReadyFile } from '../ready-file.ts';
import { TextChunksRepository } from '../text/text-chunks.repository.ts';
import { isWholeInExcerpt, TextView } from '../text/text-view.ts';
import { headingsIn, type StoredHeading } from './headings.ts';
import { inIndexBatches } from './index-parts.ts';
import { TextIndexesRepository } from './text-indexes.repository.ts';

/** For each of the two caches. A word index is about half the size of its text, so this holds some 150 annual reports. */
const CACHE = { maxSize: 64 * 2 ** 20, ttl: 10 * 60_000, ttlAutopurge: true, updateAgeOnGet: true };
/** The short files of one search are in memory together, and have to fit the cache. */
const MOST_EXCERPT_CHARS = 20_000_000;
/** What a file costs to index apart from its text. */
const LEAST_FILE_CHARS = 1000;
/** About what an entry of a list takes in memory. */
const BYTES_PER_ENTRY = 150;
/** So that a chat with hundreds of files leaves database connections for others. */
const LOADS_AT_ONCE = 4;

/** How long to wait for a worker. Without `ms`, as long as any request does. */
export interface Patience {
  signal: AbortSignal | undefined;
  ms?: number;
}

/** A file's text as far as it is known, with its index. */
export interface IndexedFile {
  /** `excerpt` is all of a short file's text layer, but only the start of a long one's. */
  covers: 'whole' | 'excerpt';
  view: TextView;
  parts: IndexPart[];
  headings: StoredHeading[];
  pageLabels: string[];
}

interface Entry extends IndexedFile {
  /** They come first in `parts`, and those of the pages that OCR has read follow. */
  storedParts: IndexPart[];
  /** The size of the text and the word indexes that it keeps in memory. */
  heldBytes: number;
}

/** Loads files' indexes, and keeps the recent ones in memory. Callers check first that the user may see the file. */
@Injectable()
export class IndexedFiles {
  private readonly cache = new LRUCache<string, Entry>({ ...CACHE, sizeCalculation: bytesOf });
  private readonly words = new LRUCache<string, Uint8Array>({
    ...CACHE,
    sizeCalculation: ({ length }) => length,
    ignoreFetchAbort: true,
    fetchMethod: (key) => {
      const [extractionId = '', number] = key.split(' ');
      return this.indexes.words(extractionId, Number(number));
    },
  });
  private readonly loading = new SingleFlight<Entry | undefined>();
  private readonly limit = pLimit(LOADS_AT_ONCE);

  constructor(
    private readonly extractions: ExtractionsRepository,
    private readonly chunks: TextChunksRepository,
    private readonly indexes: TextIndexesRepository,
    private readonly waiter: JobWaiter,
  ) {}

  /** The best that there is without waiting for a worker. */
  async now(file: ReadyFile): Promise<IndexedFile> {
    return (isWholeInExcerpt(file) ? undefined : await this.whole(file)) ?? this.ofExcerpt(file);
  }

  /** Has a worker index the file if none has. Undefined when that takes too long. */
  onceWhole(file: ReadyFile, { signal, ms }: Patience): Promise<IndexedFile | undefined> {
    return this.waiter.waitFor<IndexedFile>(
      file,
      signal,
      async () => (await this.whole(file)) ?? 'whole-text',
      ms,
    );
  }

  /** The same, until OCR has read the pages without a text layer, too. */
  onceRecognised(file: ReadyFile, { signal, ms }: Patience): Promise<IndexedFile | undefined> {
    const look = async () => {
      const indexed = await this.whole(file);
      if (!indexed) return 'whole-text';
      return indexed.view.unreadPages.length === 0 ? indexed : 'ocr';
    };
    return this.waiter.waitFor<IndexedFile>(file, signal, look, ms);
  }

  /** Undefined until a worker has indexed the file. */
  async whole(file: ReadyFile): Promise<IndexedFile | undefined> {
    const known = this.cache.get(file.extractionId);
    if (known && known.view.unreadPages.length + known.view.illegiblePages.length === 0) return known;
    return this.loading.run(file.extractionId, () => this.limit(() => this.loadWhole(file, known)));
  }

  /**
   * Gets ready to search many files at once, such as an archive's members, by indexing the short ones together.
   * Gives the files that fit in memory, which are all of them unless there are thousands.
   */
  async admit<File extends UserFile>(files: readonly File[]): Promise<Set<File>> {
    let charsLeft = MOST_EXCERPT_CHARS;
    const admitted = files.filter((file) => !isWholeInExcerpt(file) || (charsLeft -= file.textChars) >= 0);
    const lacking = admitted
      .filter((file) => file.extractionId !== null && isWholeInExcerpt(file))
      .map(requireReady)
      .filter((file) => !this.cache.has(excerptKey(file)));
    let chars = 0;
    const batches = Map.groupBy(lacking, (file) =>
      Math.floor((chars += file.textChars + LEAST_FILE_CHARS) / INDEX_PART_CHARS),
    );
    for (const batch of batches.values()) await this.limit(() => this.indexExcerpts(batch));
    return new Set(admitted);
  }

  private async loadWhole({ extractionId }: ReadyFile, known: Entry | undefined): Promise<Entry | undefined> {
    const stored = await this.indexes.find(extractionId);
    const view = stored && (await this.chunks.view(extractionId));
    if (!stored || !view) return undefined;
    const storedParts = known?.storedParts ?? (await this.storedParts(extractionId));
    const { headings, pageLabels } = stored;
    let entry: Entry = {
      covers: 'whole',
      view,
      parts: storedParts,
      storedParts,
      headings,
      pageLabels,
      heldBytes: 0,
    };
    if (known?.view.length === view.length) entry = { ...known, view };
    else {
      const indexedPages = new Set(storedParts.flatMap(({ passages }) => passages.map(({ page }) => page)));
      const recognised = view.chunks.filter(({ page, illegible }) => !indexedPages.has(page) && !illegible);
      for await (const passages of inIndexBatches(view, recognised)) {
        const { parts, words } = buildIndex([passages]);
        entry = { ...entry, parts: [...entry.parts, ...parts], heldBytes: entry.heldBytes + words.length };
      }
    }
    this.cache.set(extractionId, entry);
    return entry;
  }

  private async storedParts(extractionId: string): Promise<IndexPart[]> {
    return (await this.indexes.facts(extractionId)).map((facts, number) => ({
      ...facts,
      words: () => this.words.forceFetch(`${extractionId} ${number}`),
    }));
  }

  private async ofExcerpt(file: ReadyFile): Promise<IndexedFile> {
    const key = excerptKey(file);
    const build = async () => (await this.limit(() => this.indexExcerpts([file])))[0];
    return orNotFound(this.cache.get(key) ?? (await this.loading.run(key, build)));
  }

  /** An excerpt is indexed in a few milliseconds, so nothing is stored for it. */
  private async indexExcerpts(files: ReadyFile[]): Promise<Entry[]> {
    const excerpts = await this.extractions.excerpts(
      new Map(files.map(({ extractionId }) => [extractionId, null])),
    );
    const texts = files.map((file) => {
      const excerpt = orNotFound(excerpts.get(file.extractionId));
      return { file, excerpt, passages: excerpt.sections.map(({ page, text }) => ({ page, skip: 0, text })) };
    });
    const { parts, words } = buildIndex(texts.map(({ passages }) => passages));
    return texts.map(({ file, excerpt, passages }, at) => {
      const entry: Entry = {
        ...{ covers: 'excerpt', view: TextView.of(excerpt), parts: parts.slice(at, at + 1), storedParts: [] },
        ...{ headings: passages.flatMap((passage) => headingsIn(passage, file)), pageLabels: [] },
        heldBytes: 2 * file.textChars + Math.ceil(words.length / files.length),
      };
      this.cache.set(excerptKey(file), entry);
      return entry;
    });
  }
}

function excerptKey({ extractionId }: ReadyFile): string {
  return `${extractionId} excerpt`;
}

function bytesOf({ view, parts, headings, heldBytes }: Entry): number {
  const listed = parts.reduce(
    (sum, { passages }) => sum + passages.length,
    view.chunks.length + headings.length + 1,
  );
  return heldBytes + listed * BYTES_PER_ENTRY;
}
