import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import type { Chat } from '../state/chat.ts';
import { useApp, useSelected } from '../state/context.ts';
import { readyRows } from '../state/ready-files.ts';
import { ChatFilesContext, type FileView } from './chat-files.ts';
import { FileViewer } from './file-viewer.tsx';

/** Lets anything in the chat find and open its files. The viewer lives here, so it outlasts a streamed answer. */
export function ChatFilesProvider({ chat, children }: { chat: Chat; children: ReactNode }) {
  const { client } = useApp().workspace;
  const id = useSelected(chat, (state) => state.id);
  const tray = useSelected(chat, (state) => state.files);
  const messages = useSelected(chat.log, (state) => state.messages);
  const [view, open] = useState<FileView | null>(null);
  const rows = [...(messages ?? []).flatMap(({ attachments }) => attachments), ...readyRows(tray)];
  const { data, isPlaceholderData } = useQuery({
    queryKey: ['resources', id, rows.map((row) => [row.id, row.version])],
    queryFn: () => (id !== null && rows.length > 0 ? client.listResources(id) : []),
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
