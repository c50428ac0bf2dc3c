import type { LanguageModelMiddleware } from 'ai';
import type { ModelSettings } from '#settings';

/** One entry of `MODELS`. */
export interface Model extends ModelSettings {
  name: string;
}

export type Environment = Readonly<Record<string, string | undefined>>;

type CallContext = Parameters<NonNullable<LanguageModelMiddleware['transformParams']>>[0];

/** A model of the AI SDK, and what it is called with. */
export type SdkModel = CallContext['model'];
export type SdkCall = CallContext['params'];
export type SdkMessage = SdkCall['prompt'][number];

/** A failed model call. The SDK's own errors carry the request, and so file content; this one is safe to log. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly status: number | undefined;
  /** The provider's error code. */
  readonly code: string | undefined;

  constructor(message: string, { status, code }: { status?: number; code?: string } = {}) {
    super(status === undefined ? message : `${message} (status ${status})`);
    this.status = status;
    this.code = code;
  }
}
