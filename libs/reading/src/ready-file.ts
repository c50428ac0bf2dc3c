import type { Attachment } from '#attachments';
import { invalidArgs, Problem } from '#common';

export type ReadyFile = Attachment & { objectId: string; readingId: string };

export function requireBytes(row: Attachment): Attachment & { objectId: string } {
  const { objectId } = row;
  if (objectId !== null) return { ...row, objectId };
  throw new Problem('resource_missing', {
    detail: 'This is a link, which is never fetched. Attach the file itself.',
  });
}

export function requireReady(row: Attachment): ReadyFile {
  const { readingId } = row;
  const file = requireBytes(row);
  if (readingId === null) throw new Problem('not_ready');
  return { ...file, readingId };
}

export function noSuchPage(pages: number): Problem {
  return invalidArgs(
    pages > 1 ? `page must be from 1 to ${pages}` : 'page must be left out: this file has no further pages',
  );
}

/** What a caller is told when a parser failed on a file that is `ready`. */
export function parserProblem(code: string): Problem {
  if (code === 'too_large') {
    return new Problem(code, {
      detail: 'The file holds too much to be read whole. Split it, and attach the parts.',
    });
  }
  return new Problem(
    code === 'resource_missing' || code === 'storage_unavailable' || code === 'unavailable'
      ? code
      : 'unreadable',
  );
}
