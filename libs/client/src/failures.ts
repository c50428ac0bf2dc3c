import type { Attachment } from './types.ts';

const FAILURES: Record<NonNullable<Attachment['error']>, { sentence: string; retryable: boolean }> = {
  unreadable: {
    sentence: 'This file could not be read. Open it, save it again, and attach the new copy.',
    retryable: false,
  },
  password_protected: {
    sentence: 'This file needs a password. Save a copy without one, and attach that.',
    retryable: false,
  },
  too_large: {
    sentence: 'This file holds too much to open. Split it or scale it down, and attach it again.',
    retryable: false,
  },
  quota_exceeded: {
    sentence: 'Unpacked, this file does not fit in your storage. Delete chats or files, then retry.',
    retryable: true,
  },
  no_vision_model: {
    sentence: 'No text was found, and your model cannot see pictures. Switch to one that can, then retry.',
    retryable: true,
  },
  model_error: {
    sentence: 'The model that describes pictures did not answer. Retry in a moment.',
    retryable: true,
  },
  timeout: { sentence: 'Reading this file took too long. Retry, or attach a smaller part.', retryable: true },
  crashed: {
    sentence: 'Reading this file broke off. Retry, or save it again and attach the new copy.',
    retryable: true,
  },
};

/** What to tell a person about a `failed` attachment, and whether processing it again may help. */
export function explainFailure(attachment: Attachment): { sentence: string; retryable: boolean } {
  const { sentence, retryable } = FAILURES[attachment.error ?? 'crashed'];
  return { sentence: attachment.errorDetail ?? sentence, retryable };
}
