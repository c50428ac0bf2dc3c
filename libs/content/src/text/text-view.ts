import type { Excerpt, LoadedPassage, Passage, Span } from '#excerpt';
import type { ExtractionFacts } from '#files';

export interface ChunkEntry {
  page: number | null;
  seq: number;
  chars: number;
  illegible: boolean;
}

export interface ChunkIndex {
  chunks: ChunkEntry[];
  /** The pages that still wait for OCR. */
  unreadPages: number[];
  /** For an excerpt: the pages that go on after their chunks, and whether more pages follow. */
  cut?: { pages: (number | null)[]; hasMore: boolean };
}

/** A chunk with where it starts in the whole text, and in its page. */
export type PlacedChunk = ChunkEntry & { start: number; skip: number };

type Load = (chunks: ChunkEntry[]) => Promise<string[]>;

/** Whether a file has no text but its excerpt, not even on pages that OCR has yet to read. */
export function isWholeInExcerpt({ truncated, pixelPages, transcribedPages }: ExtractionFacts): boolean {
  return !truncated && pixelPages.length === transcribedPages.length;
}

/** A file's whole text as far as it is known. Offsets are final up to the first unread page. */
export class TextView {
  readonly length: number;
  /** Where the first page that is still unread will go. Infinity when there is none. */
  readonly finalUpTo: number;
  readonly unreadPages: number[];
  readonly illegiblePages: number[];
  readonly chunks: PlacedChunk[] = [];
  private readonly ofPage: Map<number | null, PlacedChunk[]>;
  private readonly cut: ChunkIndex['cut'];
  private readonly load: Load;

  constructor({ chunks, unreadPages, cut }: ChunkIndex, load: Load) {
    let start = 0;
    for (const chunk of chunks) {
      const last = this.chunks.at(-1);
      this.chunks.push({ ...chunk, start, skip: last?.page === chunk.page ? last.skip + last.chars : 0 });
      start += chunk.chars;
    }
    this.length = start;
    this.ofPage = Map.groupBy(this.chunks, ({ page }) => page);
    this.unreadPages = unreadPages;
    this.illegiblePages = chunks.flatMap(({ page, illegible }) => (illegible && page !== null ? page : []));
    this.finalUpTo = unreadPages[0] === undefined ? Infinity : this.pageStart(unreadPages[0]);
    this.cut = cut;
    this.load = load;
  }

  /** Its offsets are those of the whole text only if the excerpt is the whole text. */
  static of({ sections, hasMoreSections }: Excerpt): TextView {
    const chunks = sections.map(({ page, text }, seq) => ({
      page,
      seq,
      chars: text.length,
      illegible: false,
    }));
    const cut = {
      pages: sections.filter(({ complete }) => !complete).map(({ page }) => page),
      hasMore: hasMoreSections,
    };
    return new TextView({ chunks, unreadPages: [], cut }, (wanted) =>
      Promise.resolve(wanted.map(({ seq }) => sections[seq]?.text ?? '')),
    );
  }

  get lastPage(): number {
    return this.chunks.at(-1)?.page ?? 1;
  }

  /** The pages that OCR has not read yet, or could not read. */
  get pagesWithoutText(): number[] {
    return [...this.illegiblePages, ...this.unreadPages].sort((a, b) => a - b);
  }

  /** For a page without text, where the next one starts. A file without pages counts as one page. */
  pageStart(page: number): number {
    return this.chunks.find((chunk) => (chunk.page ?? 1) >= page)?.start ?? this.length;
  }

  pageAt(offset: number): number | null {
    return this.chunks.find(({ start, chars }) => offset < start + chars)?.page ?? null;
  }

  offsetOf({ page, skip }: Omit<Span, 'chars'>): number {
    return (this.ofPage.get(page)?.[0]?.start ?? this.pageStart(page ?? 1)) + skip;
  }

  async slice(from: number, to: number): Promise<string> {
    const wanted = this.chunks.filter(({ start, chars }) => start < to && start + chars > from);
    const start = wanted[0]?.start;
    if (start === undefined) return '';
    return (await this.load(wanted)).join('').slice(Math.max(0, from - start), to - start);
  }

  async textOf(chunks: PlacedChunk[]): Promise<Passage[]> {
    const texts = chunks.length > 0 ? await this.load(chunks) : [];
    return chunks.map(({ page, skip }, at) => ({ page, skip, text: texts[at] ?? '' }));
  }

  /** The text of each span, loaded in one go. */
  async passages(spans: readonly Span[]): Promise<LoadedPassage[]> {
    const chunksOf = ({ page, skip, chars }: Span) =>
      (this.ofPage.get(page) ?? []).filter(
        (chunk) => chunk.skip < skip + chars && chunk.skip + chunk.chars > skip,
      );
    const wanted = [...new Set(spans.flatMap(chunksOf))];
    const texts = await this.textOf(wanted);
    return spans.map((span) => {
      const { page, skip, chars } = span;
      const own = chunksOf(span);
      const from = skip - (own[0]?.skip ?? 0);
      const text = own
        .map((chunk) => texts[wanted.indexOf(chunk)]?.text)
        .join('')
        .slice(from, from + chars);
      const last = this.ofPage.get(page)?.at(-1);
      const endsPage =
        last !== undefined && skip + chars >= last.skip + last.chars && !this.cut?.pages.includes(page);
      const isLastPage = last === this.chunks.at(-1) && !this.cut?.hasMore && this.finalUpTo !== this.length;
      return { page, skip, text, endsPage, endsFile: endsPage && isLastPage };
    });
  }
}
