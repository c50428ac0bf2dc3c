import { access, constants, stat } from 'node:fs/promises';

/** A file that is turned down before it is read, under the code that the API would give. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    readonly advice?: string,
  ) {
    super(code);
  }
}

/** Throws unless this is a regular file that may be read. */
export async function readableSize(path: string): Promise<number> {
  const stats = await access(path, constants.R_OK).then(
    () => stat(path),
    () => undefined,
  );
  if (!stats?.isFile()) throw new Refusal('file_unreadable', 'There is no file here that you may read.');
  return stats.size;
}
