import { GitFork } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type MouseEvent } from 'react';
import type { Conversation } from '#client';
import { addressOf } from '../state/route.ts';
import { UNTITLED } from '../state/titles.ts';
import { SearchBox } from '../ui/search-box.tsx';
import { groupChats, searchChats } from './chat-groups.ts';

/** How many chats each key moves the focus by. */
const STEPS: Partial<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

interface Props {
  chats: Conversation[];
  shownId: string | null;
  onPick: (id: string) => void;
}

/** The list is one stop for Tab, and the arrow keys move within it. */
export function ChatList({ chats, shownId, onPick }: Props) {
  const [search, setSearch] = useState('');
  const list = useRef<HTMLDivElement>(null);
  const [focusedId, setFocusedId] = useState<string | null>(null);
  const found = searchChats(chats, search);
  const tabStop = found.find(({ id }) => id === (focusedId ?? shownId)) ?? found[0];
  const shownActiveAt = found.find(({ id }) => id === shownId)?.activeAt;

  useEffect(() => {
    list.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [shownId, shownActiveAt, search]);

  const links = () => [...(list.current?.querySelectorAll('a') ?? [])];
  const moveFocus = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const all = links();
    const place = all.findIndex((link) => link === event.target) + step;
    all[Math.max(0, Math.min(place, all.length - 1))]?.focus();
  };
  const leaveSearch = (event: KeyboardEvent) => {
    if (event.key === 'ArrowDown') moveFocus(event);
    if (event.key === 'Enter' && search && found[0] && !event.nativeEvent.isComposing) {
      event.preventDefault();
      onPick(found[0].id);
    }
  };
  const follow = (event: MouseEvent, id: string) => {
    const wantsNewTab = event.metaKey || event.ctrlKey || event.shiftKey;
    if (wantsNewTab) return;
    event.preventDefault();
    onPick(id);
  };

  return (
    <>
      <SearchBox label="Search chats" value={search} onChange={setSearch} onKeyDown={leaveSearch} />
      <div ref={list} className="chat-list" onKeyDown={moveFocus} onBlur={() => setFocusedId(null)}>
        {found.length === 0 && (
          <p role="status">
            {chats.length === 0 ? 'Your chats will be listed here.' : 'No chat has such a title.'}
          </p>
        )}
        {groupChats(found, new Date()).map(([label, group]) => (
          <div key={label}>
            <h2>{label}</h2>
            <ul className="plain-list">
              {group.map((chat) => (
                <li key={chat.id}>
                  <a
                    href={addressOf(chat.id)}
                    tabIndex={chat === tabStop ? 0 : -1}
                    aria-current={chat.id === shownId ? 'page' : undefined}
                    onClick={(event) => follow(event, chat.id)}
                    onFocus={() => setFocusedId(chat.id)}
                  >
                    <span className="one-line" dir="auto">
                      {chat.title || UNTITLED}
                    </span>
                    {chat.parentId && <GitFork size={14} role="img" aria-label="a fork" />}
                  </a>
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </>
  );
}
