import { constants, open, realpath, stat, type FileHandle } from 'node:fs/promises';
import { join, sep } from 'node:path';

/** Opens a regular file whose real path lies under one of the roots. Gives null, for any reason, if it cannot. */
export async function openUnderRoots(path: string, roots: string[]): Promise<FileHandle | null> {
  let file: FileHandle | undefined;
  try {
    const real = await realpath(path);
    const realRoots = await Promise.all(roots.map((root) => realpath(root).catch(() => null)));
    if (!realRoots.some((root) => root !== null && real.startsWith(join(root, sep)))) return null;
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    // A folder on the way may have been swapped for a symlink since the check, so look again at what was opened.
    const [opened, named] = await Promise.all([file.stat(), stat(real)]);
    const isSameFile =
      opened.ino === named.ino && opened.dev === named.dev && (await realpath(real)) === real;
    if (opened.isFile() && isSameFile) return file;
  } catch {
    // Why is not told, as that would show what exists on this machine.
  }
  await file?.close();
  return null;
}
