import './sidebar.css';
import { LogOut, SquarePen, X } from 'lucide-react';
import type { Conversation } from '#client';
import type { Chat } from '../state/chat.ts';
import { useApp, useSelected } from '../state/context.ts';
import { IconButton } from '../ui/icon-button.tsx';
import logo from '../ui/logo.svg';
import { ChatList } from './chat-list.tsx';

interface Props {
  chats: Conversation[];
  shown: Chat;
  /** Where it is a drawer. */
  onClose?: () => void;
}

export function Sidebar({ chats, shown, onClose }: Props) {
  const { session, workspace, me } = useApp();
  const shownId = useSelected(shown, ({ id }) => id);
  const go = (id: string | null) => {
    workspace.go(id);
    onClose?.();
  };

  return (
    <nav className="sidebar" aria-label="Chats">
      <div className="brand">
        <img src={logo} alt="" width={26} height={26} />
        <span>Attache</span>
        {onClose && <IconButton icon={X} label="Close" onClick={onClose} />}
      </div>
      <button type="button" className="button" onClick={() => go(null)}>
        <SquarePen size={16} aria-hidden />
        New chat
      </button>
      <ChatList chats={chats} shownId={shownId} onPick={go} />
      <div className="account">
        <span className="avatar" aria-hidden>
          {Array.from(me.userId)[0]}
        </span>
        <div>
          <div className="one-line">{me.userId}</div>
          <small className="one-line">{me.abilities.turns ? me.model : 'No model yet'}</small>
        </div>
        <IconButton icon={LogOut} label="Sign out" onClick={() => session.signOut()} />
      </div>
    </nav>
  );
}
