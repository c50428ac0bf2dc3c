import './chat-header.css';
import { GitFork, Menu, Pencil, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Conversation } from '#client';
import type { Chat } from '../state/chat.ts';
import { useApp, useSelected } from '../state/context.ts';
import { LONGEST_STORED_TITLE, UNTITLED } from '../state/titles.ts';
import { Prompt } from '../ui/dialog.tsx';
import { IconButton } from '../ui/icon-button.tsx';

interface Props {
  chat: Chat;
  chats: Conversation[];
  onOpenList: (() => void) | undefined;
}

export function ChatHeader({ chat, chats, onOpenList }: Props) {
  const id = useSelected(chat, (state) => state.id);
  const stored = chats.find((candidate) => candidate.id === id);
  const title = id === null ? 'New chat' : stored?.title || UNTITLED;
  useEffect(() => {
    document.title = `${title} · Attache`;
    return () => {
      document.title = 'Attache';
    };
  }, [title]);

  return (
    <header className="chat-header">
      {onOpenList && <IconButton icon={Menu} label="Show chats" onClick={onOpenList} />}
      <h1 className="one-line">
        <bdi>{title}</bdi>
      </h1>
      {stored && <ChatActions chat={chat} stored={stored} />}
    </header>
  );
}

function ChatActions({ chat, stored }: { chat: Chat; stored: Conversation }) {
  const { workspace } = useApp();
  const [asking, setAsking] = useState<'rename' | 'delete' | null>(null);
  const close = () => setAsking(null);
  return (
    <>
      <IconButton icon={Pencil} label="Rename chat" onClick={() => setAsking('rename')} />
      <IconButton
        icon={GitFork}
        label="Fork chat"
        onClick={() => chat.problems.attempt(workspace.fork(chat))}
      />
      <IconButton icon={Trash2} label="Delete chat" onClick={() => setAsking('delete')} />
      {asking === 'rename' && <RenamePrompt chat={stored} onClose={close} />}
      {asking === 'delete' && (
        <Prompt
          label="Delete this chat?"
          action="Delete"
          tone="danger"
          onConfirm={() => workspace.delete(stored.id)}
          onClose={close}
        >
          <p>
            All that was said in it is erased for good. So are its files, except those that another chat has
            too.
          </p>
        </Prompt>
      )}
    </>
  );
}

function RenamePrompt({ chat, onClose }: { chat: Conversation; onClose: () => void }) {
  const { workspace } = useApp();
  const [title, setTitle] = useState(chat.title ?? '');
  const rename = () => workspace.rename(chat.id, title);
  return (
    <Prompt label="Rename this chat" action="Rename" tone="primary" onConfirm={rename} onClose={onClose}>
      <input
        className="field"
        aria-label="Title"
        dir="auto"
        maxLength={LONGEST_STORED_TITLE}
        placeholder={UNTITLED}
        value={title}
        onChange={({ target }) => setTitle(target.value)}
        onFocus={({ target }) => target.select()}
      />
    </Prompt>
  );
}
