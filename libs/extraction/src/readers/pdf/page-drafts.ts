import { receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { RUNS_FROM_SOURCE, scriptUrl } from '../../script-url.ts';
import type { Source } from '../../source.ts';
import type { PdfDocument } from './pdf-document.ts';
import { draftPage, type PageDraft } from './read-page.ts';
import { keepDrafts, takeKeptDrafts } from './recent-drafts.ts';

/** With fewer pages, the main thread is done before a helper has opened the file. */
const LEAST_SHARED_PAGES = 8;
/** A helper that is still busy this long after its file was closed is stuck on a page that nobody needs. */
const PATIENCE_MS = 2000;
/** An excerpt seldom has more pages, and memory must not grow with the length of a file. */
const MOST_KEPT_PAGES = 100;

/** What the helper thread is asked to do. Each thread claims its next page by counting `claimed` up. */
export interface SharedWork {
  path: string;
  claimed: Int32Array;
  port: MessagePort;
}

/** Null for a damaged page. */
export type Drafted = [page: number, draft: PageDraft | null];

let helper: Worker | undefined;

/** A document's page drafts, made by this thread and, where it is asked for, a second one beside it. */
export class PageDrafts implements Disposable {
  readonly #document: PdfDocument;
  readonly #source: Source;
  /** The drafts of the first pages, in order, for a later reading of the same file. */
  readonly #first: (PageDraft | null)[];
  readonly #claimed = new Int32Array(new SharedArrayBuffer(4));
  /** Drafts that were made before their turn. A page's error is kept too, and thrown only if that page is taken. */
  readonly #ahead = new Map<number, () => PageDraft | null>();
  /** Set for as long as the helper works on this document. */
  #port: MessagePort | undefined;
  #wake: (() => void) | undefined;
  #isFinished = false;

  constructor(document: PdfDocument, source: Source) {
    this.#document = document;
    this.#source = source;
    this.#first = takeKeptDrafts(source);
    this.#claimed[0] = this.#first.length;
  }

  shareWork(): void {
    if (this.#document.pageCount - this.#first.length < LEAST_SHARED_PAGES) return;
    const { path } = this.#source;
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.on('message', (drafted: Drafted) => this.#keep(drafted));
    port1.once('close', () => {
      this.#port = undefined;
      this.#wake?.();
    });
    helper ??= startHelper();
    helper.postMessage({ path, claimed: this.#claimed, port: port2 } satisfies SharedWork, [port2]);
  }

  /** Call it for each page in turn. */
  async take(page: number): Promise<PageDraft | null> {
    const kept = this.#first[page - 1];
    if (kept !== undefined) return kept;
    const draft = await this.#draft(page);
    if (page <= MOST_KEPT_PAGES) this.#first.push(draft);
    this.#isFinished = page === this.#document.pageCount;
    return draft;
  }

  [Symbol.dispose](): void {
    if (!this.#isFinished) keepDrafts(this.#source, this.#first);
    Atomics.store(this.#claimed, 0, this.#document.pageCount);
    const stuck = helper;
    const timer = this.#port && setTimeout(() => void stuck?.terminate(), PATIENCE_MS).unref();
    this.#port?.once('close', () => clearTimeout(timer)).unref();
  }

  /** While the helper has the page, this thread drafts later ones. */
  async #draft(page: number): Promise<PageDraft | null> {
    for (;;) {
      if (!this.#port && !this.#ahead.has(page)) return this.#document.withPage(page, draftPage);
      const drafted = this.#ahead.get(page);
      this.#ahead.delete(page);
      if (drafted) return drafted();
      const received = this.#port && receiveMessageOnPort(this.#port);
      if (received) this.#keep(received.message as Drafted);
      else if (!this.#draftNext()) await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  #draftNext(): boolean {
    const page = Atomics.add(this.#claimed, 0, 1) + 1;
    if (page > this.#document.pageCount) return false;
    try {
      this.#keep([page, this.#document.withPage(page, draftPage)]);
    } catch (error) {
      this.#ahead.set(page, () => {
        throw error;
      });
    }
    return true;
  }

  #keep([page, draft]: Drafted): void {
    this.#ahead.set(page, () => draft);
    this.#wake?.();
  }
}

/** If the helper dies, its port closes, and the main thread drafts whatever is missing. */
function startHelper(): Worker {
  const worker = new Worker(
    scriptUrl('readers/pdf/draft-helper'),
    RUNS_FROM_SOURCE ? { execArgv: ['--conditions=source'] } : {},
  );
  worker.on('error', () => undefined).once('exit', () => (helper = undefined));
  worker.unref();
  return worker;
}
