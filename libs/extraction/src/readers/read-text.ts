import { decodeText } from '../decode-text.ts';
import type { OpenFile, Reader } from './reader.ts';

export const readText: Reader = (source) => Promise.resolve(singleSection(decodeText(source)));

/** A file without pages or sheets, which holds nothing open besides its pieces. */
export function singleSection(pieces: Iterable<string> | AsyncIterable<string>): OpenFile {
  return {
    unit: 'lines',
    pages: null,
    sections: [{ page: null, pieces }],
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}
