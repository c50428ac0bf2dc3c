// The limits on reading a file. They are apart from the other settings so that `attache/extract` can start without
// the settings' schema, which takes longer to load than a small file takes to read.
import { availableParallelism } from 'node:os';

export const DEFAULT_LIMITS = {
  MAX_ATTACHMENT_MB: 50,
  HISTORY_CHARS: 60_000,
  CONTEXT_CHARS: 240_000,
  MAX_SCAN_PAGES: 8,
  MAX_PICTURES: 20,
  MAX_REQUEST_MB: 18,
  WORKER_CONCURRENCY: Math.min(8, Math.max(2, availableParallelism())),
  PROCESSING_DEADLINE_S: 120,
  MAX_MEGAPIXELS: 256,
  MAX_UNZIPPED_MB: 1024,
  MAX_MEMBERS: 5000,
  MAX_CONTAINER_DEPTH: 10,
  MAX_UNPACKED_MB: 500,
  MAX_TEXT_CHARS: 200_000_000,
  PARSER_MEMORY_MB: 1536,
};

export type ReadingLimits = typeof DEFAULT_LIMITS;

export function mebibytes(count: number): number {
  return Math.floor(count * 2 ** 20);
}

/** The limits on a mail or a zip. */
export function containerLimits({ MAX_MEMBERS, MAX_CONTAINER_DEPTH, MAX_UNPACKED_MB }: ReadingLimits) {
  return { members: MAX_MEMBERS, depth: MAX_CONTAINER_DEPTH, unpackedBytes: mebibytes(MAX_UNPACKED_MB) };
}
