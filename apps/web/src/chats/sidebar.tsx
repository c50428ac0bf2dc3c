import './sidebar.css';
import { GitFork, LogOut, SquarePen } from 'lucide-react';
import type { ComponentProps } from 'react';
import type { Conversation } from '#client';
import { signOut } from '../session/token.ts';
import type { Chat } from '../state/chat.ts';
import { useApp, useStore } from '../state/context.ts';
import { addressOf } from '../state/route.ts';
import { IconButton } from '../ui/icon-button.tsx';
import logo from '../ui/logo.svg';

export const UNTITLED = 'Untitled chat';

export function Sidebar({
  chats,
  shown,
  onPick,
}: {
  chats: Conversation[];
  shown: Chat;
  onPick: () => void;
}) {
  const { workspace, me } = useApp();
  const shownId = useStore(shown).id;
  const go = (id: string | null) => {
    workspace.go(id);
    onPick();
  };

  return (
    <nav className="sidebar" aria-label="Chats">
      <div className="brand">
        <img src={logo} alt="" width={26} height={26} />
        Attache
      </div>
      <button type="button" className="button" onClick={() => go(null)}>
        <SquarePen size={16} aria-hidden />
        New chat
      </button>
      <ul className="plain-list">
        {chats.length === 0 && <li className="no-chats">Your chats will be listed here.</li>}
        {chats.map((chat) => (
          <li key={chat.id}>
            <ChatLink chat={chat} isShown={chat.id === shownId} onFollow={() => go(chat.id)} />
          </li>
        ))}
      </ul>
      <div className="account">
        <span className="avatar" aria-hidden>
          {Array.from(me.userId)[0]}
        </span>
        <div>
          <div className="one-line">{me.userId}</div>
          <small className="one-line">{me.abilities.turns ? me.model : 'No model yet'}</small>
        </div>
        <IconButton icon={LogOut} label="Sign out" onClick={signOut} />
      </div>
    </nav>
  );
}

function ChatLink({
  chat,
  isShown,
  onFollow,
}: {
  chat: Conversation;
  isShown: boolean;
  onFollow: () => void;
}) {
  const follow: ComponentProps<'a'>['onClick'] = (event) => {
    const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey;
    if (wantsNewTab) return;
    event.preventDefault();
    onFollow();
  };
  return (
    <a href={addressOf(chat.id)} aria-current={isShown ? 'page' : undefined} onClick={follow}>
      <span className="one-line" dir="auto">
        {chat.title || UNTITLED}
      </span>
      {chat.parentId && <GitFork size={14} role="img" aria-label="a fork" />}
    </a>
  );
}
