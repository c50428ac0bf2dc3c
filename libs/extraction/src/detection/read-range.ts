import type { FileHandle } from 'node:fs/promises';

/** Gives fewer bytes than asked for where the file ends first. */
export async function readRange(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}
