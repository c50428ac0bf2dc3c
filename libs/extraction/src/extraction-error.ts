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
 * Why a file could not be read. The message is the code, because a library's own message can quote the file.
 * `advice` may quote it too: show it to the file's owner, and never log it.
 */
export class ExtractionError extends Error {
  override readonly name = 'ExtractionError';
  readonly code: ExtractionErrorCode;
  readonly advice: string | undefined;

  constructor(code: ExtractionErrorCode, advice?: string) {
    super(code);
    this.code = code;
    this.advice = advice;
  }
}
