/** Where an unexpected error came from. It lacks the message, which can quote the file. */
export interface ErrorTrace {
  type: string;
  /** Such as `ENOSPC`. */
  code: string | undefined;
  frames: string[];
}

const CONSTANT_NAME = /^[A-Z][A-Z\d_]*$/;

export function traceOf(error: unknown): ErrorTrace {
  if (!Error.isError(error)) return { type: typeof error, code: undefined, frames: [] };
  const { name, message, stack = '', code } = error as NodeJS.ErrnoException;
  // A message of several lines could pass for frames. If it changed after the throw, its end cannot be found.
  const messageAt = stack.indexOf(message);
  const frames = messageAt < 0 ? null : stack.slice(messageAt + message.length).match(/^ {4}at .+/gm);
  return { type: name, code: code && CONSTANT_NAME.test(code) ? code : undefined, frames: frames ?? [] };
}

/** An error that a logger prints with the original's type, code and stack. */
export function errorOf({ type, code, frames }: ErrorTrace): Error {
  return Object.assign(new Error(), { name: type, code, stack: [type, ...frames].join('\n') });
}
