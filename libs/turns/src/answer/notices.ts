import { randomUUID } from 'node:crypto';
import type { NewMessage, NoticeCode } from '#conversations';
import type { Failure, FailureCause } from '#models';
import type { Ending } from './rounds.ts';

/** No notice quotes a provider, whose errors can quote the request. */
export type Notice = NewMessage & { code: NoticeCode };

/** What a notice has to know of its turn in order to be true. */
export interface Circumstances {
  /** The model has said something, which stays in the chat. */
  hasText: boolean;
  /** The user's own message has files that were sent as pictures. */
  carriedPictures: boolean;
  /** If the model has said nothing, the earlier answer comes back, and the files stay sent. */
  isRegenerate: boolean;
}

/** The statuses with which providers refuse what a request holds. */
const CONTENT_REFUSALS = new Set([400, 413, 415, 422]);

const ASK_ADMINISTRATOR = 'Ask your administrator to';
const FILES_RETURNED = 'The files are attached to your next message again.';
const TOO_LONG =
  "This message does not fit the model's context, even with its files cut short. Shorten it, or use a model with a larger context.";

const FAILURES: Record<FailureCause, string> = {
  overflow: TOO_LONG,
  too_large: "The request is larger than the model's provider takes. Send a shorter message, or fewer files.",
  no_images: `This model cannot see pictures. ${ASK_ADMINISTRATOR} set "vision" to false for it.`,
  no_tools: `This model takes no tools. ${ASK_ADMINISTRATOR} set "tools" to false for it.`,
  name_or_key: `The provider does not accept this model's name or key. ${ASK_ADMINISTRATOR} check them.`,
  account: `The provider does not serve this account. ${ASK_ADMINISTRATOR} check its credit, limits and region.`,
  filtered:
    "The provider's content filter refused this chat. Edit or remove the message or file that it objects to.",
  stale_thinking: "The provider refused the model's own earlier reasoning. Try again.",
  refused: `The provider refused the request. ${ASK_ADMINISTRATOR} look up the reason in the log.`,
  busy: 'The provider is busy, or its quota is used up. Try again in a while.',
  provider_fault: "The model's provider had a fault. Try again.",
  unreachable: "The model's provider cannot be reached. If that goes on, tell your administrator.",
  broken: 'The connection to the model broke off. Try again.',
};

const notice = (code: NoticeCode, text: string): Notice => ({ id: randomUUID(), role: 'notice', code, text });
const modelError = (reason: string, { hasText }: Pick<Circumstances, 'hasText'>) =>
  notice('model_error', hasText ? `The answer is incomplete. ${reason}` : reason);

export const interrupted = (): Notice =>
  notice('interrupted', 'The answer was interrupted on our side. Try again.');

export const messageTooLong = (): Notice => notice('model_error', TOO_LONG);

export function picturesNotSeen({ isRegenerate }: Pick<Circumstances, 'isRegenerate'>): Notice {
  const advice = isRegenerate
    ? 'Switch to a model that sees.'
    : `${FILES_RETURNED} Reprocess them to have them described, or switch to a model that sees.`;
  return notice('pictures_not_seen', `This model cannot see pictures. ${advice}`);
}

function picturesRefused({ isRegenerate }: Circumstances): Notice {
  const advice = `${isRegenerate ? '' : `${FILES_RETURNED} `}Remove the pictures, or send fewer at once.`;
  return notice('pictures_refused', `The model refused the pictures of this message. ${advice}`);
}

export function contextSmall(contextTokens: number): Notice {
  return notice(
    'context_small',
    `The model's context of ${contextTokens.toLocaleString('en')} tokens is too small for these files, so it was ` +
      `given only a part of them. ${ASK_ADMINISTRATOR} raise it with OLLAMA_CONTEXT_LENGTH.`,
  );
}

/** Whether the notice returns the files of the turn's message to unsent. */
export function detaches({ code }: Notice): boolean {
  return code === 'pictures_refused' || code === 'pictures_not_seen';
}

/** Undefined when there is nothing to tell. */
export function noticeOf(ending: Ending, turn: Circumstances): Notice | undefined {
  switch (ending.by) {
    case 'signal':
      return undefined;
    case 'answer':
      return turn.hasText ? undefined : modelError('The model gave no answer. Try again.', turn);
    case 'silence':
      return modelError('The model was silent for too long. Try again.', turn);
    case 'too_many_rounds':
      return modelError(
        'The model went on calling tools instead of answering. Ask a narrower question.',
        turn,
      );
    case 'length':
      return notice(
        'answer_cut',
        turn.hasText
          ? "The answer is cut off, because it reached the model's limit on length. Ask it to go on."
          : 'The model reached its limit on length before it began to answer. Ask a narrower question.',
      );
    case 'filter':
      return notice(
        'answer_cut',
        `The provider's content filter ${turn.hasText ? 'cut the answer off' : 'held the answer back'}.`,
      );
    case 'failure':
      return (
        (ending.isFirstRound && blamePictures(ending.failure, turn)) ||
        modelError(FAILURES[ending.failure.cause], turn)
      );
  }
}

function blamePictures({ cause, status = 0 }: Failure, turn: Circumstances): Notice | undefined {
  if (!turn.carriedPictures || turn.hasText) return undefined;
  if (cause === 'no_images') return picturesNotSeen(turn);
  const isUnexplained = cause === 'refused' || cause === 'too_large' || cause === 'filtered';
  return isUnexplained && CONTENT_REFUSALS.has(status) ? picturesRefused(turn) : undefined;
}
