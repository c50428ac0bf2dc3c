import { extname } from 'node:path';

export const RUNS_FROM_SOURCE = extname(import.meta.url) === '.ts';

/** The address of a script, from this lib's root, whether it runs from source or from the build. */
export function scriptUrl(name: string): URL {
  return new URL(`${name}.${RUNS_FROM_SOURCE ? 'ts' : 'js'}`, import.meta.url);
}
