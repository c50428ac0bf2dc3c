/** Every refusal that a caller can get: its HTTP status, and what to do about it. */
export const PROBLEMS = {
  session_gone: [401, 'Your session has ended. Sign in again.'],
  impersonated: [403, 'Chats and files are closed while you are signed in as someone else.'],
  forbidden: [403, 'This account may not use the assistant. Ask your administrator for access.'],
  rate_limited: [429, 'Too many requests. Wait a moment and try again.'],
  not_found: [404, 'This does not exist, or it has been deleted.'],
  invalid_args: [400, 'The request is not valid.'],

  file_unreadable: [400, 'The file did not arrive. Send it again, as the multipart field "file".'],
  empty_file: [422, 'The file is empty. Check that it was saved, and attach it again.'],
  too_large: [413, 'This is too large. Send something smaller.'],
  unsupported_type: [
    415,
    'This type of file cannot be read. Attach a picture, PDF, spreadsheet, document or text.',
  ],
  unsupported_encoding: [
    415,
    'The encoding of this text cannot be told: save it as UTF-8 and attach it again.',
  ],
  no_vision_model: [
    422,
    'Your model cannot see pictures. Switch to one that can, or attach the content as text.',
  ],
  too_many: [409, 'There are too many unsent files. Send or discard some first.'],
  quota_exceeded: [413, 'Your storage is full. Delete chats or files that you no longer need.'],

  already_sent: [409, 'This file has been sent with a message. Take it out, or remove that message first.'],
  not_ready: [409, 'This file is not ready. Wait until it has been processed, or reprocess it if it failed.'],
  still_reading: [503, 'The rest of this file is still being read. Try again in a moment.'],
  unreadable: [422, 'This part of the file could not be read. Save the file again, and attach the new copy.'],
  resource_missing: [410, 'The stored bytes of this file are absent or altered. Attach the file again.'],
  range_not_satisfiable: [416, 'The range lies outside the file. Ask for bytes within its size.'],

  empty_message: [400, 'Write a message or attach a file.'],
  message_too_long: [413, 'The message is too long. Shorten it, or attach the text as a file.'],
  no_model: [
    409,
    'No model is set up to answer here. Add one to the MODELS setting, or call your own with /render.',
  ],
  invalid_attachments: [
    422,
    'Only ready, unsent files of this chat can be sent. Refresh the list and try again.',
  ],
  conversation_busy: [409, 'This chat is still answering. Wait for it, or stop it.'],

  storage_unavailable: [503, 'File storage is not answering. Try again in a moment.'],
  unavailable: [503, 'The service is not available just now. Try again in a moment.'],
  internal_error: [500, 'Something went wrong on our side. Try again, and tell the operator if it goes on.'],
} as const satisfies Record<string, readonly [status: number, detail: string]>;

export type ProblemCode = keyof typeof PROBLEMS;

interface ProblemOptions {
  detail?: string | undefined;
  /** Which cap a `too_many` is about. */
  limit?: 'per_message' | 'unsent_files';
  retryAfterSeconds?: number;
  cause?: unknown;
}

/** A refusal. `detail` is for the caller alone, so the message, which may be logged, is only the code. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly code: ProblemCode;
  readonly detail: string;
  readonly limit: ProblemOptions['limit'];
  readonly retryAfterSeconds: number | undefined;

  constructor(code: ProblemCode, options: ProblemOptions = {}) {
    super(code, { cause: options.cause });
    this.code = code;
    this.detail = options.detail ?? PROBLEMS[code][1];
    this.limit = options.limit;
    this.retryAfterSeconds = options.retryAfterSeconds;
  }
}

export function invalidArgs(detail: string): Problem {
  return new Problem('invalid_args', { detail });
}

export function orNotFound<Found>(found: Found | null | undefined): Found {
  if (found === null || found === undefined) throw new Problem('not_found');
  return found;
}

export function isProblem(error: unknown, ...codes: ProblemCode[]): error is Problem {
  return error instanceof Problem && codes.includes(error.code);
}

/** A server is away: nothing is wrong with the request or the file. */
export function isOutage(error: unknown): boolean {
  return isProblem(error, 'unavailable', 'storage_unavailable');
}
