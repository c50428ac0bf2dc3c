import './splash.css';
import type { ReactNode } from 'react';
import logo from '../ui/logo.svg';

/** The whole page, while there is no chat to show. */
export function Splash({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <main className="splash">
      <img src={logo} alt="" width={52} height={52} />
      <h1>{title}</h1>
      {children}
    </main>
  );
}

export function Waiting({ children }: { children: string }) {
  return (
    <Splash title="Waiting for Attache">
      <p role="status">{children}</p>
    </Splash>
  );
}
