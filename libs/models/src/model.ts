import type { ModelSettings } from '#settings';

/** One entry of `MODELS`. */
export interface Model extends ModelSettings {
  name: string;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** A failed model call. The SDK's own errors carry the request, and so file content; this one is safe to log. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(status === undefined ? message : `${message} (status ${status})`);
    this.status = status;
  }
}
