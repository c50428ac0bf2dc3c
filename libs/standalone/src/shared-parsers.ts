import { ParserPool } from '#extraction';
import { DEFAULT_LIMITS, mebibytes, type ReadingLimits } from '#limits';

/** Parsers stay warm between calls, and give their memory back after this long without one. */
const IDLE_MS = 30_000;

export interface Parsers {
  pool: ParserPool;
  settings: ReadingLimits;
}

let shared: Parsers | undefined;
let calls = 0;
let idleTimer: NodeJS.Timeout | undefined;

/** Each parser process starts when it is first needed. An idle one does not keep the program from ending. */
export async function borrowParsers(): Promise<Parsers & Disposable> {
  const settings = shared?.settings ?? (await limitsInEnvironment());
  shared ??= newParsers(settings);
  clearTimeout(idleTimer);
  calls++;
  return {
    ...shared,
    [Symbol.dispose]() {
      if (--calls === 0) idleTimer = setTimeout(closeParsers, IDLE_MS).unref();
    },
  };
}

/** Only the limits are read. Other settings, such as PORT and DATABASE_URL, may be the calling program's own. */
async function limitsInEnvironment(): Promise<ReadingLimits> {
  const given = Object.entries(process.env).filter(([name]) => name in DEFAULT_LIMITS);
  return given.length === 0
    ? DEFAULT_LIMITS
    : (await import('#settings')).loadSettings(Object.fromEntries(given));
}

function newParsers(settings: ReadingLimits): Parsers {
  const pool = new ParserPool({
    size: settings.WORKER_CONCURRENCY,
    warm: false,
    background: false,
    memoryMb: settings.PARSER_MEMORY_MB,
    limits: { megapixels: settings.MAX_MEGAPIXELS, unzippedBytes: mebibytes(settings.MAX_UNZIPPED_MB) },
  });
  return { pool, settings };
}

function closeParsers(): void {
  void shared?.pool.close();
  shared = undefined;
}
