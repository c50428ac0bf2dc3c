import { Splash } from './splash.tsx';

export function SignedOut({ reason }: { reason?: string }) {
  return (
    <Splash title="Sign in to Attache">
      {reason && <p role="alert">{reason}</p>}
      <p>Open the sign-in link that Attache printed when it started. For a new link, run:</p>
      <pre>attache session YOUR_NAME</pre>
    </Splash>
  );
}
