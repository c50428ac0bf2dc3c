// Calls one library in a process of its own, so that its CPU time and memory are its alone.
import { readFileSync } from 'node:fs';
import { timed } from './measure.ts';

export interface Call {
  library: string;
  path: string;
}

export interface Reply {
  ms: number;
  chars: number;
}

async function readerFor({ library, path }: Call): Promise<() => Promise<string>> {
  if (library === 'Attache') {
    const { extract } = await import('attache/extract');
    return async () => (await extract(path, { budget: Infinity })).text;
  }
  const bytes = readFileSync(path);
  const { PEERS } = await import('./peers/index.js');
  return async () => PEERS[library](bytes, path);
}

process.on('disconnect', () => process.exit());
process.on('message', async (call: Call) => {
  const read = await readerFor(call);
  let chars = 0;
  const ms = await timed(async () => (chars = (await read()).length));
  process.send({ ms, chars } satisfies Reply);
});
