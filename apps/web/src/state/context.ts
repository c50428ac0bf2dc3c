import { createContext, use, useSyncExternalStore } from 'react';
import type { Me, Store } from '#client';
import type { Workspace } from './workspace.ts';

export const AppContext = createContext<{ workspace: Workspace; me: Me } | null>(null);

export function useApp() {
  const app = use(AppContext);
  if (!app) throw new Error('useApp is for components inside App');
  return app;
}

export function useStore<State extends object>(store: Store<State>): State {
  return useSyncExternalStore(store.subscribe, store.getState);
}
