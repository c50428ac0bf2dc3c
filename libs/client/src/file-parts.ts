import type { FileUIPart, UIMessage } from 'ai';
import type { Attachment } from './types.ts';

const SCHEME = 'attache:';

/** Stands for a file in a UI message. It holds the id only: no bytes, and no address that would expire. */
export function toFilePart({ id, filename }: Pick<Attachment, 'id' | 'filename'>): FileUIPart {
  // With the file's own type, chat components would try to load the reference as a picture.
  return { type: 'file', mediaType: 'application/x-attache-reference', filename, url: SCHEME + id };
}

/** Undefined for any part that `toFilePart` did not make. */
export function attachmentIdOf(part: UIMessage['parts'][number]): string | undefined {
  return part.type === 'file' && part.url.startsWith(SCHEME) ? part.url.slice(SCHEME.length) : undefined;
}

export function attachmentIdsOf(message: UIMessage): string[] {
  return message.parts.flatMap((part) => attachmentIdOf(part) ?? []);
}
