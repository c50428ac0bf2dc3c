export type ExtractErrorCode =
  | 'invalid_args'
  | 'file_unreadable'
  | 'empty_file'
  | 'too_large'
  | 'unsupported_type'
  | 'unsupported_encoding'
  | 'unreadable'
  | 'password_protected'
  | 'timeout'
  | 'crashed';

const MESSAGES: Record<ExtractErrorCode, string> = {
  invalid_args: 'The arguments are not valid.',
  file_unreadable: 'There is no file here that you may read.',
  empty_file: 'The file is empty.',
  too_large: 'The file holds too much to be read.',
  unsupported_type: 'This type of file cannot be read.',
  unsupported_encoding: 'The encoding of this text cannot be told. Save it as UTF-8.',
  unreadable: 'The file is damaged.',
  password_protected: 'The file needs a password. Save a copy without one.',
  timeout: 'Reading the file took longer than PROCESSING_DEADLINE_S.',
  crashed: 'The parser failed, which need not be the fault of the file.',
};

/** Why a file was not read, under the code that the API would give. The message may quote the file. */
export class ExtractError extends Error {
  override readonly name = 'ExtractError';
  readonly code: ExtractErrorCode;

  constructor(code: ExtractErrorCode, message?: string, options?: ErrorOptions) {
    super(message ?? MESSAGES[code], options);
    this.code = code;
  }
}
