import type { FileOutcomes } from '#attachments';
import { inBackground } from '#common';

const QUIET_START_MS = 1000;
const LEAST_PAUSE_MS = 250;

export type ReportProgress = (done: number, total: number) => void;

/** Announces progress once the work has taken a second, and then a few times a second at most. */
export function progressReporter(outcomes: FileOutcomes, fileId: string): ReportProgress {
  let quietUntil = Date.now() + QUIET_START_MS;
  return (done, total) => {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + LEAST_PAUSE_MS;
    inBackground('announce progress', outcomes.announceProgress(fileId, done, total));
  };
}
