import { Injectable } from '@nestjs/common';
import { characterBoundary } from '#excerpt';
import type { UserFile } from '#files';
import { ExtractionsRepository } from '../extractions/extractions.repository.ts';
import { JobWaiter, stillReading } from '../job-waiter.ts';
import { noSuchPage, requireReady, type ReadyFile } from '../ready-file.ts';
import { findPhrase, type Hit } from './find-phrase.ts';
import { TextChunksRepository } from './text-chunks.repository.ts';
import { isWholeInExcerpt, TextView } from './text-view.ts';

export interface StretchRequest {
  /** The stretch starts here in the whole text, or at the start of `page` if that comes later. */
  offset: number;
  page?: number | undefined;
  /** Characters to pass over after that start. With `page`, it addresses text whose offset the caller cannot know. */
  skip?: number;
  limit: number;
  stopAtPageEnd: boolean;
  /** Where OCR takes too long, gives the start of the stretch instead of `still_reading`. */
  settleForLess?: boolean;
}

export interface Stretch {
  text: string;
  offset: number;
  nextOffset: number | null;
  /** The page or sheet on which it starts. */
  page: number | null;
}

export interface Findings {
  items: Hit[];
  /** Whether the phrase occurs in more places than are listed. */
  truncated: boolean;
  unsearchedPages: number[];
}

/** Reads and searches a ready file to its end. The first call has a worker read the rest. */
@Injectable()
export class WholeText {
  constructor(
    private readonly extractions: ExtractionsRepository,
    private readonly chunks: TextChunksRepository,
    private readonly waiter: JobWaiter,
  ) {}

  async read(userFile: UserFile, request: StretchRequest, signal?: AbortSignal): Promise<Stretch> {
    const file = requireReady(userFile);
    const { page } = request;
    if (page !== undefined && page > (file.pages ?? Infinity)) throw noSuchPage(Number(file.pages));
    const view =
      (await this.viewOnce(file, (known) => isFinal(known, request), signal)) ??
      (request.settleForLess ? await this.view(file) : undefined);
    if (!view || !isFinal(view, { ...request, limit: 1 })) throw stillReading();
    if (page !== undefined && file.pages === null && page > view.lastPage) throw noSuchPage(view.lastPage);

    const { start, wantedEnd, isPastPage } = rangeOf(view, request);
    const end = Math.min(wantedEnd, view.length, view.finalUpTo);
    // One more, to see whether the end would split a surrogate pair.
    const loaded = await view.slice(start, end + 1);
    const text = start >= end ? '' : loaded.slice(0, characterBoundary(loaded, end - start) || 2);
    const next = start + text.length;
    const goesOn = !isPastPage && (next < view.length || view.unreadPages.length > 0);
    return { text, offset: start, nextOffset: goesOn ? next : null, page: view.pageAt(start) };
  }

  /** Where OCR takes too long, it answers from the pages read so far. */
  async search(userFile: UserFile, phrase: string, most: number, signal?: AbortSignal): Promise<Findings> {
    const file = requireReady(userFile);
    const view =
      (await this.viewOnce(file, ({ unreadPages }) => unreadPages.length === 0, signal)) ??
      (await this.view(file));
    if (!view) throw stillReading();
    const hits = await findPhrase(view, phrase, most + 1);
    return {
      items: hits.slice(0, most),
      truncated: hits.length > most,
      unsearchedPages: view.pagesWithoutText,
    };
  }

  /** All of a file's text, once OCR has been through every page that needs it. */
  async complete(userFile: UserFile, signal?: AbortSignal): Promise<TextView> {
    const view = await this.viewOnce(
      requireReady(userFile),
      ({ unreadPages }) => unreadPages.length === 0,
      signal,
    );
    if (!view) throw stillReading();
    return view;
  }

  private viewOnce(file: ReadyFile, isEnough: (view: TextView) => boolean, signal: AbortSignal | undefined) {
    return this.waiter.waitFor<TextView>(file, signal, async () => {
      const view = await this.view(file);
      if (!view) return 'whole-text';
      return isEnough(view) ? view : 'ocr';
    });
  }

  private async view(file: ReadyFile): Promise<TextView | undefined> {
    const { extractionId } = file;
    return isWholeInExcerpt(file)
      ? TextView.of(await this.extractions.excerpt(extractionId))
      : this.chunks.view(extractionId);
  }
}

/** Whether no page that OCR has yet to read would move or change the stretch. */
function isFinal(view: TextView, request: StretchRequest): boolean {
  const { page } = request;
  const pageIsRead = page === undefined || view.unreadPages.every((unread) => unread > page);
  return pageIsRead && rangeOf(view, request).wantedEnd <= view.finalUpTo;
}

function rangeOf(view: TextView, { offset, page, skip = 0, limit, stopAtPageEnd }: StretchRequest) {
  const start = Math.max(offset, view.pageStart(page ?? 1)) + skip;
  const pageEnd = page !== undefined && stopAtPageEnd ? view.pageStart(page + 1) : Infinity;
  // So that a caller who keeps `page` and follows `nextOffset` comes to an end.
  const isPastPage = offset > 0 && offset >= pageEnd;
  return { start: Math.min(start, pageEnd), wantedEnd: Math.min(start + limit, pageEnd), isPastPage };
}
