import { invalidArgs, Problem } from '#common';
import type { UserFile } from '#files';

export type ReadyFile = UserFile & { objectId: string; extractionId: string };

/** An attachment is a file too, and knows whether it was taken out of its chat. */
type AttachedFile = UserFile & { removed?: boolean };

export function requireBytes(file: AttachedFile): UserFile & { objectId: string } {
  const { objectId } = file;
  if (objectId !== null) return { ...file, objectId };
  throw new Problem('resource_missing', {
    detail: file.removed
      ? 'This file was removed from the chat.'
      : 'This is a link, which is never fetched. Attach the file itself.',
  });
}

export function requireReady(file: AttachedFile): ReadyFile {
  const { extractionId } = file;
  const withBytes = requireBytes(file);
  if (extractionId === null) throw new Problem('not_ready');
  return { ...withBytes, extractionId };
}

export function noSuchPage(pages: number): Problem {
  return invalidArgs(
    pages > 1 ? `page must be from 1 to ${pages}` : 'page must be left out: this file has no further pages',
  );
}

/** What a caller is told when a parser or a job failed, with this code, on a file that is `ready`. */
export function parserProblem(code: string, cause?: unknown): Problem {
  if (code === 'too_large') {
    return new Problem(code, {
      detail: 'The file holds too much to be read whole. Split it, and attach the parts.',
    });
  }
  if (code === 'resource_missing' || code === 'storage_unavailable' || code === 'quota_exceeded')
    return new Problem(code);
  // These say nothing about the file: another try may go well.
  if (['crashed', 'timeout', 'unavailable', 'internal_error'].includes(code))
    return new Problem('unavailable', { cause });
  return new Problem('unreadable');
}
