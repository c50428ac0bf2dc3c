import type { Publisher } from '#events';

const QUIET_START_MS = 1000;
const LEAST_PAUSE_MS = 250;

export type ReportProgress = (done: number, total: number) => void;

/** Publishes progress once the work has taken a second, and then a few times a second at most. */
export function progressReporter(
  publisher: Publisher,
  { conversationId, attachmentId }: { conversationId: string; attachmentId: string },
): ReportProgress {
  let quietUntil = Date.now() + QUIET_START_MS;
  return (done, total) => {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + LEAST_PAUSE_MS;
    publisher.publish({ event: 'attachment.progress', data: { conversationId, attachmentId, done, total } });
  };
}
