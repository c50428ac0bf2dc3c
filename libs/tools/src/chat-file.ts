import type { Attachment } from '#attachments';
import type { PromptFile } from '#prompt';

/** An attachment as prompts and tools see it. */
export interface ChatFile extends PromptFile {
  attachment: Attachment;
}

/** A file that is not ready, such as a sent link whose new bytes are still being read, counts as a link. */
export function toChatFile(attachment: Attachment): ChatFile {
  const isReadable = attachment.extractionId !== null;
  return {
    ...attachment,
    kind: isReadable ? attachment.kind : 'link',
    rehydratable: isReadable,

    attachment,
  };
}
