// A thread of a parser process, which drafts pages of the PDF that the main thread is reading.
import { parentPort } from 'node:worker_threads';
import type { Drafted, SharedWork } from './page-drafts.ts';
import { PdfDocument } from './pdf-document.ts';
import { draftPage } from './read-page.ts';

parentPort?.on('message', (work: SharedWork) => {
  // Errors can be dropped here: the main thread drafts any missing page itself, and then meets the same error.
  void help(work)
    .catch(() => undefined)
    .finally(() => work.port.close());
});

async function help({ path, claimed, port }: SharedWork): Promise<void> {
  using document = await PdfDocument.open(path);
  for (let page; (page = Atomics.add(claimed, 0, 1) + 1) <= document.pageCount;)
    port.postMessage([page, document.withPage(page, draftPage)] satisfies Drafted);
}
