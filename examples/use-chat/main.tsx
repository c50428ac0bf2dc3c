// Open this page as /#token=TOKEN, with a token from `attache session USER`. Your own page has one from its sign-in.
import { AttacheClient, ChatWatch, Tray } from 'attache/client';
import { createRoot } from 'react-dom/client';
import { Chat } from './chat.tsx';

const given = new URLSearchParams(location.hash.slice(1));
const baseUrl = (import.meta.env.VITE_ATTACHE_URL as string | undefined) ?? 'http://127.0.0.1:3000';
const client = new AttacheClient({ baseUrl, token: given.get('token') ?? '' });
const { id } = await client.createConversation({ externalId: 'use-chat' });
const history = await client.listMessages(id);
const tray = new Tray(new ChatWatch(client, id));

createRoot(document.getElementById('root') as HTMLElement).render(
  <Chat client={client} conversationId={id} history={history} tray={tray} />,
);
