import { rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '#settings';
import { provideProgram } from '../../../../bin/setup/programs.js';
import { messageOf } from '../message-of.ts';

const OLDEST_MAJOR = 5;

/** The worker uses the program only on Linux, and only for English. */
export function wantsTesseract({ TESSERACT_PATH, OCR_LANGUAGES }: Settings): boolean {
  return !TESSERACT_PATH && OCR_LANGUAGES === 'eng' && process.platform === 'linux';
}

/**
 * A path that leads to the Tesseract program once it is found or fetched. The download is large, and OCR works
 * without the program, so the start does not wait for it.
 */
export function tesseractLink(dataDir: string): {
  path: string;
  provide(signal: AbortSignal): Promise<void>;
} {
  const path = join(dataDir, 'tesseract');
  async function link(signal: AbortSignal) {
    await rm(path, { force: true });
    // From here on, the signal that stops the launcher is passed on to the installer.
    signal.throwIfAborted();
    const program = await provideProgram({
      title: `Tesseract ${OLDEST_MAJOR} or later`,
      command: 'tesseract',
      condaPackage: 'tesseract',
      accepts: ({ major }) => major >= OLDEST_MAJOR,
    });
    await symlink(program, path);
  }
  const provide = (signal: AbortSignal) =>
    link(signal).catch((error: unknown) => {
      if (!signal.aborted) console.error(`Going on with slower OCR. ${messageOf(error)}`);
    });
  return { path, provide };
}
