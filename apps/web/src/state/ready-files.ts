import { isUnsettled, type Attachment, type Message, type Store, type TrayItem } from '#client';

const HELD_BACK = {
  failed: 'Nothing was sent, because a file failed. Replace it, or send again to go on without it.',
  removed: 'Nothing was sent, because a file was removed. Send again to go on without it.',
};

export const readyFiles = (files: TrayItem[]): Attachment[] =>
  files.flatMap(({ state, row: attachment }) => (state === 'ready' && attachment ? attachment : []));

/**
 * Whether a message can go that was written for the files in `before`. It waits while any file is unsettled, and must
 * not go without one that has failed or was removed since.
 */
function judgeFiles(before: TrayItem[], now: TrayItem[]): 'ready' | 'waiting' | 'failed' | 'removed' {
  const failedBefore = new Set(before.filter(({ state }) => state === 'failed').map(({ key }) => key));
  const keys = new Set(now.map(({ key }) => key));
  if (before.some(({ key }) => !keys.has(key) && !failedBefore.has(key))) return 'removed';
  if (now.some(isUnsettled)) return 'waiting';
  return now.some(({ key, state }) => state === 'failed' && !failedBefore.has(key)) ? 'failed' : 'ready';
}

/** The chat's ready files, once none is pending. Gives nothing if the user gives up sending. */
export async function waitForFiles(
  chat: Pick<Store<{ files: TrayItem[]; sending: string | null }>, 'getState' | 'until'>,
): Promise<Attachment[] | undefined> {
  const before = chat.getState().files;
  const { files, sending } = await chat.until(
    (state) => state.sending === null || judgeFiles(before, state.files) !== 'waiting',
  );
  if (sending === null) return undefined;
  const verdict = judgeFiles(before, files);
  if (verdict === 'failed' || verdict === 'removed') throw new Error(HELD_BACK[verdict]);
  return readyFiles(files);
}

/** Whether the notice after this message has moved its files back to the composer. */
export function wereFilesReturned(messages: Message[], message: Message): boolean {
  const [next] = messages.slice(messages.findIndex(({ id }) => id === message.id) + 1);
  return next?.code === 'pictures_refused' || next?.code === 'pictures_not_seen';
}
