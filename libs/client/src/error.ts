import type { Problem } from './types.ts';

/** A refusal by the server, or `unreachable` when no answer came from it. The message tells a person what to do. */
export class AttacheError extends Error {
  override readonly name = 'AttacheError';
  /** For `too_many`: which cap. */
  readonly limit: Problem['limit'];
  readonly retryAfterSeconds: number | undefined;

  constructor(
    readonly code: Problem['code'] | 'unreachable',
    message: string,
    more: Pick<Problem, 'limit'> & ErrorOptions & { retryAfterSeconds?: number } = {},
  ) {
    super(message, more);
    this.limit = more.limit;
    this.retryAfterSeconds = more.retryAfterSeconds;
  }
}

export function hasCode(error: unknown, ...codes: AttacheError['code'][]): boolean {
  return error instanceof AttacheError && codes.includes(error.code);
}

/** Whether the same call may succeed in a moment. */
export function isPassing(error: unknown): boolean {
  return hasCode(error, 'unreachable', 'unavailable', 'storage_unavailable', 'rate_limited', 'still_reading');
}

export function unreachable(cause?: unknown): AttacheError {
  const message = 'The server is not answering. Check your connection and try again.';
  return new AttacheError('unreachable', message, { cause });
}

export async function refusalOf(response: Response): Promise<AttacheError> {
  if (!response.headers.get('Content-Type')?.startsWith('application/problem+json')) {
    // A proxy has answered in the server's place.
    await response.body?.cancel();
    return response.status === 413
      ? new AttacheError('too_large', 'This is larger than the network lets through. Send something smaller.')
      : unreachable(new Error(`HTTP ${response.status}`));
  }
  const { code, detail, limit } = (await response.json()) as Problem;
  const retryAfterSeconds = Number(response.headers.get('Retry-After')) || undefined;
  return new AttacheError(code, detail, { limit, retryAfterSeconds });
}
