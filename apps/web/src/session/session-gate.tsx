import { QueryClientProvider, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { App } from '../app.tsx';
import { useStore } from '../state/context.ts';
import { chatsQuery, createQueryClient, meQuery } from '../state/queries.ts';
import { clientFor } from './connect.ts';
import { isRefusal, type Session } from './session.ts';
import { SignedOut } from './signed-out.tsx';
import { Waiting } from './splash.tsx';

export function SessionGate({ session }: { session: Session }) {
  const { token } = useStore(session);
  // The key makes sure that nothing in memory passes from one session to the next.
  return token ? <SignedIn key={token} session={session} token={token} /> : <SignedOut session={session} />;
}

/** Shows the app for as long as the server accepts the token. */
function SignedIn({ session, token }: { session: Session; token: string }) {
  const [client] = useState(() => clientFor(token));
  const [queries] = useState(createQueryClient);
  const me = useQuery(meQuery(client), queries);
  const chats = useQuery(chatsQuery(client), queries);
  const refusal = [me.error, chats.error].find(isRefusal);
  useEffect(() => {
    if (refusal) session.expire(refusal.message);
  }, [session, refusal]);

  if (!me.data || !chats.data) {
    const trouble = me.failureReason ?? chats.failureReason;
    return trouble && !refusal && <Waiting>{trouble.message}</Waiting>;
  }
  return (
    <QueryClientProvider client={queries}>
      <App session={session} client={client} me={me.data} chats={chats.data} />
    </QueryClientProvider>
  );
}
