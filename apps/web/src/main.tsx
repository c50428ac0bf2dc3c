import '@fontsource-variable/inter';
import './ui/base.css';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { AttacheClient, isPassing } from '#client';
import { SessionGate } from './session/session-gate.tsx';
import { SignedOut } from './session/signed-out.tsx';
import { takeToken } from './session/token.ts';

const token = takeToken();
const baseUrl = new URL('.', location.href).href;
const queries = new QueryClient({
  defaultOptions: {
    // The server may be on this machine, so being offline says nothing.
    queries: { networkMode: 'always', retry: (_count, error) => isPassing(error), retryDelay: 2000 },
  },
});

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      {token ? <SessionGate client={new AttacheClient({ baseUrl, token })} /> : <SignedOut />}
    </QueryClientProvider>
  </StrictMode>,
);
