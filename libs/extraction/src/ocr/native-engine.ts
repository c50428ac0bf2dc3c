import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { linesOfHocr } from './hocr.ts';
import type { Line, Mode } from './line.ts';

export interface NativeTesseract {
  path: string;
  /** The parser's memory limit, which the parser and the program share. */
  memoryMb: number;
}

/**
 * Runs a program under a limit on its memory, which the first argument gives in KB. A parser that is killed cannot
 * clean up, so a guard waits for the parser's end of pipe 3 to close, and then kills this whole process group.
 */
const GUARDED_RUN = `
  ulimit -c 0 && ulimit -d "$1" && shift || exit
  { read -r _ <&3; kill -9 0; } & guard=$!
  "$@"; status=$?
  kill -9 $guard; wait; exit $status`;

/** The lines of English text in an image file, or null if the program is missing, fails or runs out of memory. */
export async function readNatively(
  { path, memoryMb }: NativeTesseract,
  image: Buffer,
  mode: Mode,
): Promise<Line[] | null> {
  const spareKb = Math.floor(memoryMb * 1024 - process.memoryUsage.rss() / 1024);
  // Only Linux enforces this limit on memory.
  if (process.platform !== 'linux' || spareKb <= 0) return null;

  // Tesseract reads a pipe byte by byte, which is slow. A file without a name cannot be left behind.
  const name = join(tmpdir(), `attache-ocr-${randomUUID()}`);
  await using file = await open(name, 'wx+', 0o600);
  await unlink(name);
  await file.writeFile(image);

  const command = [path, '/dev/stdin', 'stdout', '-l', 'eng', '--psm', mode, '-c', 'tessedit_create_hocr=1'];
  const child = spawn('/bin/sh', ['-c', GUARDED_RUN, 'sh', String(spareKb), ...command], {
    detached: true,
    // Pages are read side by side, and Tesseract's own threads cost more than they give.
    env: { OMP_THREAD_LIMIT: '1' },
    stdio: [file.fd, 'pipe', 'ignore', 'pipe'],
  });
  const [hocr] = await Promise.all([text(child.stdout as Readable), once(child, 'close')]);
  // Tesseract reports success even for some pages that it gave up on.
  return child.exitCode === 0 && hocr.includes('ocr_page') ? linesOfHocr(hocr) : null;
}
