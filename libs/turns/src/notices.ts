import { randomUUID } from 'node:crypto';
import type { NewMessage, NoticeCode } from '#conversations';
import { classifyFailure, type Failure } from '#models';

/** No notice quotes a provider, whose errors can quote the request. */
export type Notice = NewMessage & { code: NoticeCode };

/** How a turn ended. */
export interface Outcome {
  answer?: NewMessage | undefined;
  notice?: Notice | undefined;
}

const FILES_RETURNED = 'The files are attached to your next message again.';

const TEXTS = {
  pictures_refused: `The model refused the pictures of this message. ${FILES_RETURNED} Remove the pictures, or send fewer at once.`,
  pictures_not_seen: `This model cannot see pictures. ${FILES_RETURNED} Reprocess them to have them described, or switch to a model that sees.`,
  model_error: 'The model did not answer. Try again.',
  interrupted: 'The answer was interrupted on our side. Try again.',
} satisfies Record<NoticeCode, string>;

const SETUP_TEXTS = {
  name_or_key: "The provider does not accept this model's name or key. Ask your administrator to check them.",
  account:
    'The provider does not serve this account. Ask your administrator to check its credit, limits and region.',
  no_tools: 'This model takes no tools. Ask your administrator to set "tools" to false for it.',
};

export function notice(code: NoticeCode, text: string = TEXTS[code]): Notice {
  return { id: randomUUID(), role: 'notice', code, text };
}

/** Whether the notice returns the files of the turn's message to unsent. */
export function detaches({ code }: Notice): boolean {
  return code === 'pictures_refused' || code === 'pictures_not_seen';
}

export function noticeOfError(
  error: unknown,
  call: { firstCall: boolean; carriedPictures: boolean },
): Notice {
  const failure = classifyFailure(error);
  if (call.firstCall && call.carriedPictures) {
    if (failure.cause === 'no_images') return notice('pictures_not_seen');
    if (['refused', 'too_large', 'filtered'].includes(failure.cause)) return notice('pictures_refused');
  }
  return notice('model_error', modelErrorText(failure));
}

function modelErrorText({ status, cause }: Failure): string | undefined {
  if (cause === 'name_or_key' || cause === 'account' || cause === 'no_tools') return SETUP_TEXTS[cause];
  if (status === 429) return 'The provider is busy, or its quota is used up. Try again in a while.';
  return status === undefined ? undefined : `The model's provider failed with status ${status}. Try again.`;
}
