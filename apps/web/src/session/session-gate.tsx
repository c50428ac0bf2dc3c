import { useQuery } from '@tanstack/react-query';
import { hasCode, type AttacheClient } from '#client';
import { App } from '../app.tsx';
import { chatsQuery, meQuery } from '../state/queries.ts';
import { SignedOut } from './signed-out.tsx';
import { Splash } from './splash.tsx';

/** Shows the app for as long as the server accepts the session. */
export function SessionGate({ client }: { client: AttacheClient }) {
  const me = useQuery(meQuery(client));
  const chats = useQuery(chatsQuery(client));
  const refusal = [me.error, chats.error].find((error) =>
    hasCode(error, 'session_gone', 'impersonated', 'forbidden'),
  );
  if (refusal) return <SignedOut reason={refusal.message} />;
  if (me.data && chats.data) return <App client={client} me={me.data} chats={chats.data} />;

  const trouble = me.failureReason ?? chats.failureReason;
  return (
    trouble && (
      <Splash title="Waiting for Attache">
        <p role="status">{trouble.message}</p>
      </Splash>
    )
  );
}
