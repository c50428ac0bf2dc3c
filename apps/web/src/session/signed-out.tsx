import { useStore } from '../state/context.ts';
import type { Session } from './session.ts';
import { Splash, Waiting } from './splash.tsx';

export const LINK_REFUSED = 'That sign-in link is damaged, or its session has ended.';

export function SignedOut({ session }: { session: Session }) {
  const { refusal, link, ending } = useStore(session);
  if (link === 'checking') return null;
  if (link === 'unreachable') return <Waiting>The server is not answering. Check your connection.</Waiting>;
  if (ending === 'asking') return <Splash title="Signing out…" />;

  const reason = link === 'refused' ? LINK_REFUSED : refusal;
  return (
    <Splash title="Sign in to Attache">
      {reason && <p role="alert">{reason}</p>}
      {ending === 'unreachable' && (
        <p role="alert">
          You are signed out in this browser, but the server is not answering. Keep this page open, and it
          will end your session there as soon as it can.
        </p>
      )}
      <p>Open the sign-in link that Attache printed when it started. For a new link, run:</p>
      <pre>attache session YOUR_NAME</pre>
    </Splash>
  );
}
