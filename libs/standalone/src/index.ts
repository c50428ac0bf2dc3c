// The public `attache/extract`: Attache's readers, with no server.
import { extractFile } from './extract-file.ts';
import type { Extracted, ExtractInput, ExtractOptions } from './types.ts';

export { ExtractError, type ExtractErrorCode } from './extract-error.ts';
export type * from './types.ts';

/** Reads a file as an upload would be read, within the same limits. Throws an `ExtractError`. */
export function extract(input: ExtractInput, options: ExtractOptions = {}): Promise<Extracted> {
  return extractFile(input, options);
}
