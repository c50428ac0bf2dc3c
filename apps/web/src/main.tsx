import '@fontsource-variable/inter';
import './ui/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { SessionGate } from './session/session-gate.tsx';
import { Session } from './session/session.ts';
import { ignoreDoubleClicks } from './ui/double-clicks.ts';

ignoreDoubleClicks();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <SessionGate session={new Session()} />
  </StrictMode>,
);
