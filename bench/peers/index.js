// Each peer's quickest call that gives a whole file's text.
import { execFileSync } from 'node:child_process';
import { toMarkdownBytes } from '@firecrawl/anydoc';
import { extractText } from '@firecrawl/pdf-inspector';
import { LiteParse } from '@llamaindex/liteparse';
import { provideProgram } from '../../bin/setup/programs.js';

const liteParse = new LiteParse({
  ocrEnabled: false,
  quiet: true,
  outputFormat: 'markdown',
  maxPages: 100_000,
});

let tesseract;

export const PEERS = {
  'liteparse Markdown': async (bytes) => (await liteParse.parse(bytes)).text,
  'pdf-inspector': (bytes) => extractText(bytes),
  anydoc: (bytes) => toMarkdownBytes(bytes),
  /** One thread is its quickest on a small machine, and its cheapest on any. */
  async Tesseract(_bytes, path) {
    tesseract ??= await provideProgram({
      title: 'Tesseract',
      command: 'tesseract',
      condaPackage: 'tesseract',
    });
    return execFileSync(tesseract, [path, '-'], {
      env: { OMP_THREAD_LIMIT: '1' },
      encoding: 'utf8',
      stdio: 'pipe',
    });
  },
};
