// Calls one library in a process of its own, so that its CPU time and memory are its alone.
import { readFileSync } from 'node:fs';
import { excerptText } from '#excerpt';
import { detect, ParserPool } from '#extraction';
import { timed } from './measure.ts';

export interface Call {
  library: string;
  path: string;
  /** Stop after this many pages, or for Attache at the budget. */
  pages?: number;
}

export interface Reply {
  ms: number;
  chars: number;
  /** The page on which Attache reached its budget. */
  lastPage?: number;
}

const BUDGET = 60_000;
let pool: ParserPool | undefined;
let lastPage: number | undefined;

/** Through a parser process, as a worker does it. */
async function readWithAttache({ path, pages }: Call): Promise<string> {
  const limits = { megapixels: 256, unzippedBytes: 2 ** 30 };
  pool ??= new ParserPool({ size: 1, warm: true, background: false, memoryMb: 1536, limits });
  const source = { path, ...(await detect(path, path)) };
  const timeoutMs = 120_000;
  if (pages !== undefined) {
    const { excerpt } = await pool.run('extract', { source, budget: BUDGET }, { timeoutMs });
    lastPage = excerpt.sections.at(-1).page;
    return excerptText(excerpt);
  }
  let text = '';
  const onChunks = async (chunks) => void (text += chunks.map((chunk) => chunk.text).join(''));
  await pool.run('readWhole', { source }, { timeoutMs, onChunks });
  return text;
}

async function readerFor(call: Call): Promise<() => Promise<string>> {
  if (call.library === 'Attache') return () => readWithAttache(call);
  const bytes = readFileSync(call.path);
  const { READERS } = await import('./plain-readers.ts');
  const read = READERS[call.library] ?? (await import('./peers/index.js')).PEERS[call.library];
  return async () => read(bytes, call.pages);
}

process.on('disconnect', () => process.exit());
process.on('message', async (call: Call) => {
  const read = await readerFor(call);
  let chars = 0;
  const ms = await timed(async () => (chars = (await read()).length));
  process.send({ ms, chars, lastPage } satisfies Reply);
});
