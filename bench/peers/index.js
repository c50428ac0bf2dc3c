// Each peer's quickest call that gives a whole file's text.
import { execFileSync } from 'node:child_process';
import { extname } from 'node:path';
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

const MIME_TYPES = {
  '.docx': 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  '.pptx': 'application/vnd.openxmlformats-officedocument.presentationml.presentation',
  '.ods': 'application/vnd.oasis.opendocument.spreadsheet',
  '.html': 'text/html',
  '.eml': 'message/rfc822',
};

let tesseract;

export const PEERS = {
  'liteparse Markdown': async (bytes) => (await liteParse.parse(bytes)).text,
  'pdf-inspector': (bytes) => extractText(bytes),
  anydoc: (bytes) => toMarkdownBytes(bytes),
  async Kreuzberg(bytes, path) {
    const { extractBytes } = await import('@kreuzberg/node');
    return (await extractBytes(bytes, MIME_TYPES[extname(path)], { useCache: false })).content;
  },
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
