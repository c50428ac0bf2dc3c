import type { Conversation } from '#client';
import { Composer } from '../composer/composer.tsx';
import { DropZone } from '../composer/drop-zone.tsx';
import { Notes } from '../composer/notes.tsx';
import type { Chat } from '../state/chat.ts';
import { useApp } from '../state/context.ts';
import { Thread } from '../thread/thread.tsx';
import { ChatHeader } from './chat-header.tsx';

interface Props {
  chat: Chat;
  chats: Conversation[];
  /** Where the list of chats has no room of its own. */
  onOpenList: (() => void) | undefined;
}

export function ChatScreen({ chat, chats, onOpenList }: Props) {
  const { workspace } = useApp();
  return (
    <main className="chat-screen">
      <ChatHeader chat={chat} chats={chats} onOpenList={onOpenList} />
      <Thread chat={chat} />
      <div className="column dock">
        <Notes chat={chat} />
        <Composer chat={chat} />
      </div>
      <DropZone onFiles={(files) => workspace.attempt(chat.attach(files))} />
    </main>
  );
}
