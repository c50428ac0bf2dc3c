export type ExtractionErrorCode =
  | 'unsupported_type'
  | 'unsupported_encoding'
  | 'unreadable'
  | 'password_protected'
  | 'too_large'
  | 'timeout'
  | 'crashed'
  | 'invalid_query';

/**
 * Why a file could not be read. `unreadable` says that the content is at fault, so trying again is useless.
 * `crashed` says that our code or the machine failed, and its `cause` may tell where.
 *
 * The message is the code, because a library's own message can quote the file. `advice` may quote it too:
 * show it to the file's owner, and never log it.
 */
export class ExtractionError extends Error {
  override readonly name = 'ExtractionError';
  readonly code: ExtractionErrorCode;
  readonly advice: string | undefined;

  constructor(code: ExtractionErrorCode, advice?: string, options?: ErrorOptions) {
    super(code, options);
    this.code = code;
    this.advice = advice;
  }

  /** Whether the system refused something, as a full disk does. Any other file would have failed too. */
  get isMachineFailure(): boolean {
    return /^E[A-Z]+$/.test((this.cause as NodeJS.ErrnoException | undefined)?.code ?? '');
  }
}

/** Native libraries tell of a full disk or a lack of memory only in their message. */
const MACHINE_TROUBLE =
  /no space left|disk is full|out of memory|allocation failed|too many open files|input\/output error|input file is missing/i;

/**
 * Handles the error of a library call that parses the file's bytes: the library has refused the content, unless
 * the machine failed. Keep our own code outside that call, or its bugs will pass as the user's bad file.
 */
export function throwAsUnreadable(error: unknown): never {
  const { syscall, message } = Object(error) as Partial<NodeJS.ErrnoException>;
  if (error instanceof ExtractionError || syscall || MACHINE_TROUBLE.test(message ?? '')) throw error;
  throw new ExtractionError('unreadable');
}

/** Runs a synchronous library call under the rule of `throwAsUnreadable`. */
export function parseOrUnreadable<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throwAsUnreadable(error);
  }
}

/** For readers of binary records: a read past a record's end means that the record is cut short or lies. */
export function throwIfPastEnd(error: unknown): never {
  const { code } = Object(error) as Partial<NodeJS.ErrnoException>;
  const isPastEnd = code === 'ERR_OUT_OF_RANGE' || code === 'ERR_BUFFER_OUT_OF_BOUNDS';
  throw isPastEnd ? new ExtractionError('unreadable') : error;
}
