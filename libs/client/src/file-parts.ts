import type { FileUIPart, UIMessage } from 'ai';
import type { Attachment } from './types.ts';

const SCHEME = 'attache:';

/** Stands for a file in a UI message. It holds only ids: no bytes, and no address that would expire. */
export function toFilePart({
  id,
  filename,
  resourceId,
}: Pick<Attachment, 'id' | 'filename'> & { resourceId?: string }): FileUIPart {
  return {
    type: 'file',
    // With the file's own type, chat components would try to load the reference as a picture.
    mediaType: 'application/x-attache-reference',
    filename,
    url: SCHEME + id,
    ...(resourceId && { providerMetadata: { attache: { resourceId } } }),
  };
}

/** Undefined for any part that `toFilePart` did not make. */
export function attachmentIdOf(part: UIMessage['parts'][number]): string | undefined {
  return part.type === 'file' && part.url.startsWith(SCHEME) ? part.url.slice(SCHEME.length) : undefined;
}

export function attachmentIdsOf(message: UIMessage): string[] {
  return message.parts.flatMap((part) => attachmentIdOf(part) ?? []);
}

/** Each file's `resourceId`, which is the same in a fork, or its `id` where the part has no other. */
export function fileNamesOf(message: UIMessage): string[] {
  return message.parts.flatMap((part) => {
    const resourceId = part.type === 'file' && part.providerMetadata?.attache?.resourceId;
    return typeof resourceId === 'string' ? resourceId : (attachmentIdOf(part) ?? []);
  });
}

export function textOf(message: UIMessage): string {
  return message.parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
}
