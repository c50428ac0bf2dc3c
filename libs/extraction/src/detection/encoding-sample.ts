/* eslint-disable no-control-regex -- text holds a control character now and then */
import { isAscii } from 'node:buffer';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { FileReader } from '../file-reader.ts';

export const SAMPLE_BYTES = 8 * 1024;
const BLOCK_BYTES = 64 * 1024;
const CONTEXT_BYTES = 12;

/** What would make the detector take text for binary data: "BM" of "BMW", a colour code, a stray NUL. */
const MISLEADING = /^[\w%]|\x1b(?=\[)|(?<=\n)\0{4,}|(?<=[\t-\r -~]{3})[\0-\x08\x0e-\x1a\x1c-\x1f]{1,4}/g;
const LONG_ASCII_RUN = new RegExp(`[^\\x1b\\x80-\\xff]{${CONTEXT_BYTES * 2},}`, 'g');
const DECLARATION = /<(?:meta|\?xml)[^<>]{0,200}(?:charset|encoding)[^<>]{0,200}>/i;

/**
 * The bytes that tell encodings apart, wherever in the file they are, one to a character. The detector
 * weighs only the first 16 KB, so the file is read on from its `head` without the middle of each run of ASCII.
 */
export async function encodingSample(file: FileReader, head: string): Promise<string> {
  const room = Buffer.allocUnsafe(BLOCK_BYTES);
  let sample = condense(head);
  for (let at = head.length; at < file.size && sample.length <= SAMPLE_BYTES; at += BLOCK_BYTES) {
    await letOthersRun();
    const block = file.read(at, BLOCK_BYTES, room);
    // One byte past ASCII may be half of a character, so the block that follows it is always taken.
    if (!isAscii(block) || /[\x80-\xff]$/.test(sample)) sample = condense(sample + block.toString('latin1'));
  }
  return sample;
}

/** Bytes go in fours, which keeps UTF-16 and UTF-32 in step. */
function condense(bytes: string): string {
  return bytes
    .replace(MISLEADING, (found) => ' '.repeat(found.length))
    .replace(LONG_ASCII_RUN, (run) => {
      const declaration = DECLARATION.exec(run)?.[0] ?? '';
      return run.slice(0, CONTEXT_BYTES) + declaration + run.slice(-CONTEXT_BYTES - (run.length % 4));
    });
}
