import { isUnsettled, type Attachment, type Message, type TrayItem } from '#client';

export const readyRows = (files: TrayItem[]): Attachment[] =>
  files.flatMap(({ state, row }) => (state === 'ready' && row ? row : []));

/**
 * Whether a message can go that was written for the files in `before`. It waits while any file is unsettled, and must
 * not go without one that has failed or was removed since.
 */
export function judgeFiles(before: TrayItem[], now: TrayItem[]): 'ready' | 'waiting' | 'failed' | 'removed' {
  const failedBefore = new Set(before.filter(({ state }) => state === 'failed').map(({ key }) => key));
  const keys = new Set(now.map(({ key }) => key));
  if (before.some(({ key }) => !keys.has(key) && !failedBefore.has(key))) return 'removed';
  if (now.some(isUnsettled)) return 'waiting';
  return now.some(({ key, state }) => state === 'failed' && !failedBefore.has(key)) ? 'failed' : 'ready';
}

/** Whether the notice after this message has moved its files back to the composer. */
export function wereFilesReturned(messages: Message[], message: Message): boolean {
  const [next] = messages.slice(messages.findIndex(({ id }) => id === message.id) + 1);
  return next?.code === 'pictures_refused' || next?.code === 'pictures_not_seen';
}
