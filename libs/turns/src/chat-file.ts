import type { Attachment } from '#attachments';
import type { PromptFile } from '#prompt';

export interface ChatFile extends PromptFile {
  row: Attachment;
}

/** A row that is not ready, such as a sent link whose new bytes are still being read, counts as a link. */
export function toChatFile(row: Attachment): ChatFile {
  const isReadable = row.readingId !== null;
  return { ...row, kind: isReadable ? row.kind : 'link', rehydratable: isReadable, row };
}
