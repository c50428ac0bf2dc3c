import type { Extraction } from '../results.ts';
import type { Source } from '../source.ts';

/** Decoding this much takes a few milliseconds, and starting a parser process about a hundred. */
const MOST_BYTES = 256 * 1024;

/** Plain text is only decoded, so a small one needs no process to contain it. Undefined for any other file. */
export function extractSmallText(
  task: { source: Source; budget: number },
  sizeBytes: number,
): Promise<Extraction> | undefined {
  if (task.source.format !== 'text' || sizeBytes > MOST_BYTES) return undefined;
  const context = {
    limits: { megapixels: 0, unzippedBytes: 0 },
    hasSpareCore: false,
    reportProgress: () => undefined,
    sendChunks: () => Promise.resolve(),
  };
  return import('./extract.ts').then(({ extract }) => extract(task, context));
}
