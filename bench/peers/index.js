// Each peer's quickest call that gives text in reading order. `pages` turns on its own page limit.
import { toMarkdownBytes } from '@firecrawl/anydoc';
import { extractText, processPdf } from '@firecrawl/pdf-inspector';
import { LiteParse } from '@llamaindex/liteparse';

const liteParsers = new Map();

export const PEERS = {
  async liteparse(bytes, pages = 100_000) {
    const settings = { ocrEnabled: false, quiet: true, outputFormat: 'text', maxPages: pages };
    if (!liteParsers.has(pages)) liteParsers.set(pages, new LiteParse(settings));
    return (await liteParsers.get(pages).parse(bytes)).text;
  },
  'pdf-inspector'(bytes, pages) {
    if (pages === undefined) return extractText(bytes);
    const first = Array.from({ length: pages }, (_, index) => index + 1);
    return processPdf(bytes, first).markdown;
  },
  anydoc: (bytes) => toMarkdownBytes(bytes),
};
