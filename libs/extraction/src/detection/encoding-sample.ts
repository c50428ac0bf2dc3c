import { isAscii } from 'node:buffer';
import type { FileHandle } from 'node:fs/promises';

const BLOCK_BYTES = 256 * 1024;
const SAMPLE_BYTES = 8 * 1024;
const CONTEXT_BYTES = 6;
const LONG_ASCII_RUN = new RegExp(`[^\\x80-\\xff]{${CONTEXT_BYTES * 2},}`, 'g');

/**
 * The bytes that tell encodings apart, wherever in the file they are, one to a character. The file is read
 * without the middle of each run of ASCII until there is enough, so the last character may be cut.
 */
export async function encodingSample(file: FileHandle): Promise<string> {
  const buffer = Buffer.allocUnsafe(BLOCK_BYTES);
  let sample = '';
  for (let position = 0; sample.length < SAMPLE_BYTES;) {
    const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
    if (bytesRead === 0) break;
    position += bytesRead;
    sample = (sample + blockText(buffer.subarray(0, bytesRead))).replace(LONG_ASCII_RUN, bothEnds);
  }
  return sample.slice(0, SAMPLE_BYTES);
}

function blockText(block: Buffer): string {
  if (block.length < BLOCK_BYTES || !isAscii(block)) return block.toString('latin1');
  return block.toString('latin1', 0, CONTEXT_BYTES) + block.toString('latin1', BLOCK_BYTES - CONTEXT_BYTES);
}

function bothEnds(run: string): string {
  return run.slice(0, CONTEXT_BYTES) + run.slice(-CONTEXT_BYTES);
}
