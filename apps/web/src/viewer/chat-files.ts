import { createContext, use } from 'react';
import type { Attachment, FileReport } from '#client';

/** A file to open, and the place to open it at. */
export interface FileView {
  attachment: Attachment;
  page?: number | undefined;
  quote?: string | undefined;
  report?: FileReport | undefined;
}

interface ChatFiles {
  /** Sent and unsent, with the members of mails and archives. */
  files: Attachment[];
  /** False while members may still be missing from `files`. */
  isComplete: boolean;
  open: (view: FileView) => void;
}

export const ChatFilesContext = createContext<ChatFiles>({
  files: [],
  isComplete: false,
  open: () => undefined,
});

export const useChatFiles = () => use(ChatFilesContext);
