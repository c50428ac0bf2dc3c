import { ParserPool } from '#extraction';
import { loadSettings, mebibytes, type Settings } from '#settings';

/** The settings that bear on reading. Others, such as PORT and DATABASE_URL, may be the calling program's own. */
const READING_SETTINGS = [
  'MAX_ATTACHMENT_MB',
  'HISTORY_CHARS',
  'CONTEXT_CHARS',
  'MAX_SCAN_PAGES',
  'MAX_PICTURES',
  'MAX_REQUEST_MB',
  'WORKER_CONCURRENCY',
  'PROCESSING_DEADLINE_S',
  'MAX_MEGAPIXELS',
  'MAX_UNZIPPED_MB',
  'MAX_MEMBERS',
  'MAX_CONTAINER_DEPTH',
  'MAX_UNPACKED_MB',
  'MAX_TEXT_CHARS',
  'PARSER_MEMORY_MB',
] satisfies (keyof Settings)[];

/** Parsers stay warm between calls, and give their memory back after this long without one. */
const IDLE_MS = 30_000;

export interface Parsers {
  pool: ParserPool;
  settings: Settings;
}

let shared: Parsers | undefined;
let calls = 0;
let idleTimer: NodeJS.Timeout | undefined;

/** Each parser process starts when it is first needed. An idle one does not keep the program from ending. */
export function borrowParsers(): Parsers & Disposable {
  shared ??= newParsers();
  clearTimeout(idleTimer);
  calls++;
  return {
    ...shared,
    [Symbol.dispose]() {
      if (--calls === 0) idleTimer = setTimeout(closeParsers, IDLE_MS).unref();
    },
  };
}

function newParsers(): Parsers {
  const settings = loadSettings(
    Object.fromEntries(READING_SETTINGS.map((name) => [name, process.env[name]])),
  );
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
