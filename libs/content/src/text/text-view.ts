import type { Excerpt } from '#excerpt';
import type { ChunkEntry, ChunkIndex } from './text-chunks.repository.ts';

/** A file's whole text as far as it is known. Offsets are final up to the first unread page. */
export class TextView {
  readonly length: number;
  /** Where the first page that is still unread will go. Infinity when there is none. */
  readonly finalUpTo: number;
  readonly unreadPages: number[];
  private readonly chunks: (ChunkEntry & { start: number })[] = [];
  private readonly load: (chunks: ChunkEntry[]) => Promise<string>;

  constructor({ chunks, unreadPages }: ChunkIndex, load: (chunks: ChunkEntry[]) => Promise<string>) {
    let start = 0;
    for (const chunk of chunks) {
      this.chunks.push({ ...chunk, start });
      start += chunk.chars;
    }
    this.length = start;
    this.unreadPages = unreadPages;
    this.finalUpTo = unreadPages[0] === undefined ? Infinity : this.pageStart(unreadPages[0]);
    this.load = load;
  }

  /** For an excerpt that is the whole text. */
  static of({ sections }: Excerpt): TextView {
    const chunks = sections.map(({ page, text }, seq) => ({
      page,
      seq,
      chars: text.length,
      illegible: false,
    }));
    return new TextView({ chunks, unreadPages: [] }, (wanted) =>
      Promise.resolve(wanted.map(({ seq }) => sections[seq]?.text).join('')),
    );
  }

  get lastPage(): number {
    return this.chunks.at(-1)?.page ?? 1;
  }

  get illegiblePages(): number[] {
    return this.chunks.flatMap(({ page, illegible }) => (illegible && page !== null ? page : []));
  }

  /** For a page without text, where the next one starts. A file without pages counts as one page. */
  pageStart(page: number): number {
    return this.chunks.find((chunk) => (chunk.page ?? 1) >= page)?.start ?? this.length;
  }

  pageAt(offset: number): number | null {
    return this.chunks.find(({ start, chars }) => offset < start + chars)?.page ?? null;
  }

  async slice(from: number, to: number): Promise<string> {
    const wanted = this.chunks.filter(({ start, chars }) => start < to && start + chars > from);
    const start = wanted[0]?.start;
    return start === undefined ? '' : (await this.load(wanted)).slice(Math.max(0, from - start), to - start);
  }
}
