import type { LoggerService } from '@nestjs/common';
import { pino } from 'pino';

interface LoggedError {
  type: string;
  code?: unknown;
  stack?: string[] | undefined;
  cause?: LoggedError | undefined;
}

/** Leaves out the message and other fields, where drivers and providers quote what they were given. */
function withoutContent(error: unknown): LoggedError {
  if (!(error instanceof Error)) return { type: typeof error };
  return {
    type: error.name,
    code: 'code' in error ? error.code : undefined,
    stack: error.stack
      ?.replace(error.message, '')
      .match(/(?<=^ {4}at ).+/gm)
      ?.slice(0, 8),
    cause: error.cause === undefined ? undefined : withoutContent(error.cause),
  };
}

/** Log errors under the key `error`. pino would copy the message of one passed as `err`. */
export const log = pino({
  serializers: { error: withoutContent },
  formatters: { level: (level) => ({ level }) },
  timestamp: pino.stdTimeFunctions.isoTime,
});

export const nestLogger: LoggerService = {
  log: (message: unknown) => log.debug(String(message)),
  warn: (message: unknown) => log.warn(String(message)),
  error: (error: unknown) => log.error({ error }, 'unhandled error'),
};

const REPEAT_AFTER_MS = 60_000;
const lastLoggedAt = new Map<string, number>();

/** For a fault that can recur many times a second. Each message is logged once a minute at most. */
export function logRarely(message: string, error: unknown): void {
  if (Date.now() - (lastLoggedAt.get(message) ?? 0) < REPEAT_AFTER_MS) return;
  lastLoggedAt.set(message, Date.now());
  log.warn({ error }, message);
}

/** For work that nobody waits for, and that something else repeats if it fails. */
export function inBackground(what: string, work: Promise<unknown>): void {
  work.catch((error: unknown) => log.warn({ error }, `could not ${what}`));
}
