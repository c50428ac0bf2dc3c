import './app.css';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import type { AttacheClient, Conversation, Me } from '#client';
import { ChatScreen } from './chats/chat-screen.tsx';
import { Sidebar } from './chats/sidebar.tsx';
import type { Session } from './session/session.ts';
import { AppContext, useStore } from './state/context.ts';
import { Workspace } from './state/workspace.ts';
import { Dialog } from './ui/dialog.tsx';
import { useMediaQuery } from './ui/use-media-query.ts';

interface Props {
  session: Session;
  client: AttacheClient;
  me: Me;
  chats: Conversation[];
}

export function App({ session, client, me, chats }: Props) {
  const queries = useQueryClient();
  const [workspace] = useState(() => new Workspace(client, queries));
  const { chat } = useStore(workspace);
  const isWide = useMediaQuery('(min-width: 56rem)');
  const [showsDrawer, setShowsDrawer] = useState(false);
  const hasChats = chats.length > 0;

  useEffect(() => {
    const stop = new AbortController();
    workspace.start(stop.signal);
    return () => stop.abort();
  }, [workspace]);
  useEffect(() => {
    if (hasChats) workspace.followAddress();
  }, [workspace, hasChats]);

  const app = useMemo(() => ({ session, workspace, me }), [session, workspace, me]);
  if (!chat) return null;
  const closeDrawer = () => setShowsDrawer(false);
  return (
    <AppContext value={app}>
      <div className="app">
        {isWide && <Sidebar chats={chats} shown={chat} />}
        {!isWide && showsDrawer && (
          <Dialog label="Chats" className="drawer" onClose={closeDrawer}>
            <Sidebar chats={chats} shown={chat} onClose={closeDrawer} />
          </Dialog>
        )}
        <ChatScreen
          key={chat.key}
          chat={chat}
          chats={chats}
          onOpenList={isWide ? undefined : () => setShowsDrawer(true)}
        />
      </div>
    </AppContext>
  );
}
