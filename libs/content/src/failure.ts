import { isProblem } from '#common';
import { ExtractionError } from '#extraction';
import { FAILURES, type Failure } from '#files';
import { ModelError } from '#models';

/** The file cannot be made ready, and trying again would end the same way. */
export class FileFailure extends Error {
  override readonly name = 'FileFailure';

  constructor(readonly code: Failure) {
    super(code);
  }
}

/** The code of an error that is the file's own. Undefined where another try may go well, as after a crash. */
export function lastingFailure(error: unknown): Failure | undefined {
  if (error instanceof FileFailure) return error.code;
  if (error instanceof ModelError) return 'model_error';
  if (isProblem(error, 'resource_missing')) return 'unreadable';
  if (!(error instanceof ExtractionError) || error.code === 'crashed') return undefined;
  return FAILURES.find((code) => code === error.code) ?? 'unreadable';
}
