import { receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { scriptUrl } from '../../script-url.ts';
import type { PdfDocument } from './pdf-document.ts';
import { draftPage, type PageDraft } from './read-page.ts';

/** With fewer pages, the main thread is done before a helper has opened the file. */
const LEAST_SHARED_PAGES = 8;
/** A helper that is still busy this long after its file was closed is stuck on a page that nobody needs. */
const PATIENCE_MS = 2000;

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
  readonly #claimed = new Int32Array(new SharedArrayBuffer(4));
  /** Drafts that were made before their turn. A page's error is kept too, and thrown only if that page is taken. */
  readonly #ahead = new Map<number, () => PageDraft | null>();
  /** Set for as long as the helper works on this document. */
  #port: MessagePort | undefined;
  #wake: (() => void) | undefined;

  constructor(document: PdfDocument) {
    this.#document = document;
  }

  shareWork(path: string): void {
    if (this.#document.pageCount < LEAST_SHARED_PAGES) return;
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

  /** Call it for each page in turn. While the helper has the page, this thread drafts later ones. */
  async take(page: number): Promise<PageDraft | null> {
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

  [Symbol.dispose](): void {
    Atomics.store(this.#claimed, 0, this.#document.pageCount);
    const stuck = helper;
    const timer = this.#port && setTimeout(() => void stuck?.terminate(), PATIENCE_MS).unref();
    this.#port?.once('close', () => clearTimeout(timer)).unref();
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
  const worker = new Worker(scriptUrl('readers/pdf/draft-helper'));
  worker.on('error', () => undefined).once('exit', () => (helper = undefined));
  worker.unref();
  return worker;
}
