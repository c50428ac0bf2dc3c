import { isAscii } from 'node:buffer';
import type { FileHandle } from 'node:fs/promises';

const BLOCK_BYTES = 256 * 1024;

/** Markup declares its charset within this many bytes, so they are kept as they are. */
const INTACT_BYTES = 2048;
const SAMPLE_BYTES = 16 * 1024;
const CONTEXT_BYTES = 32;
const LONG_ASCII_RUN = new RegExp(`[^\\x80-\\xff]{${CONTEXT_BYTES * 2},}`, 'g');

/**
 * The bytes that tell encodings apart, wherever in the file they are: it is read without the middle of
 * each long run of ASCII, until there is enough. The sample may end in the middle of a character.
 */
export async function encodingSample(
  file: FileHandle,
  head: string,
): Promise<{ text: string; isCut: boolean }> {
  const start = head.slice(0, INTACT_BYTES);
  const buffer = Buffer.allocUnsafe(BLOCK_BYTES);
  let rest = '';
  for (let position = start.length; rest.length < SAMPLE_BYTES;) {
    const { bytesRead } = await file.read(buffer, 0, BLOCK_BYTES, position);
    if (bytesRead === 0) return { text: start + rest, isCut: false };
    position += bytesRead;
    rest = (rest + blockText(buffer.subarray(0, bytesRead))).replace(LONG_ASCII_RUN, bothEnds);
  }
  return { text: start + rest.slice(0, SAMPLE_BYTES), isCut: true };
}

function blockText(block: Buffer): string {
  if (block.length < BLOCK_BYTES || !isAscii(block)) return block.toString('latin1');
  return block.toString('latin1', 0, CONTEXT_BYTES) + block.toString('latin1', BLOCK_BYTES - CONTEXT_BYTES);
}

function bothEnds(run: string): string {
  return run.slice(0, CONTEXT_BYTES) + run.slice(-CONTEXT_BYTES);
}
