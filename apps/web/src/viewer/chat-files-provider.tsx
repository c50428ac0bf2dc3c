import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import type { Chat } from '../state/chat.ts';
import { useApp, useSelected } from '../state/context.ts';
import { readyFiles } from '../state/ready-files.ts';
import { ChatFilesContext, type FileView } from './chat-files.ts';
import { FileViewer } from './file-viewer.tsx';

/** Lets anything in the chat find and open its files. The viewer lives here, so it outlasts a streamed answer. */
export function ChatFilesProvider({ chat, children }: { chat: Chat; children: ReactNode }) {
  const { client } = useApp().workspace;
  const id = useSelected(chat, (state) => state.id);
  const tray = useSelected(chat, (state) => state.files);
  const messages = useSelected(chat.log, (state) => state.messages);
  const [view, open] = useState<FileView | null>(null);
  const chatFiles = [...(messages ?? []).flatMap(({ attachments }) => attachments), ...readyFiles(tray)];
  const { data, isPlaceholderData } = useQuery({
    queryKey: ['resources', id, chatFiles.map((attachment) => [attachment.id, attachment.version])],
    queryFn: () => (id !== null && chatFiles.length > 0 ? client.listResources(id) : []),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const value = useMemo(
    () => ({ files: data ?? [], isComplete: data !== undefined && !isPlaceholderData, open }),
    [data, isPlaceholderData],
  );

  return (
    <ChatFilesContext value={value}>
      {children}
      {view && <FileViewer chat={chat} view={view} onClose={() => open(null)} />}
    </ChatFilesContext>
  );
}
