import type { Conversation } from '#client';
import { Composer } from '../composer/composer.tsx';
import { DropZone } from '../composer/drop-zone.tsx';
import { Notes } from '../composer/notes.tsx';
import type { Chat } from '../state/chat.ts';
import { Thread } from '../thread/thread.tsx';
import { ChatFilesProvider } from '../viewer/chat-files-provider.tsx';
import { ChatHeader } from './chat-header.tsx';

interface Props {
  chat: Chat;
  chats: Conversation[];
  /** Given on a screen that is too narrow to show the list of chats beside the chat. */
  onOpenList: (() => void) | undefined;
}

export function ChatScreen({ chat, chats, onOpenList }: Props) {
  return (
    <main className="chat-screen">
      <ChatFilesProvider chat={chat}>
        <ChatHeader chat={chat} chats={chats} onOpenList={onOpenList} />
        <Thread chat={chat} />
        <div className="column dock">
          <Notes chat={chat} />
          <Composer chat={chat} />
        </div>
      </ChatFilesProvider>
      <DropZone onFiles={(files) => chat.problems.attempt(chat.attach(files))} />
    </main>
  );
}
