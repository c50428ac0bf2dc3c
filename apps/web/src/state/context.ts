import { createContext, use, useSyncExternalStore } from 'react';
import type { Me, Store } from '#client';
import type { Session } from '../session/session.ts';
import type { Workspace } from './workspace.ts';

export const AppContext = createContext<{ session: Session; workspace: Workspace; me: Me } | null>(null);

export function useApp() {
  const app = use(AppContext);
  if (!app) throw new Error('useApp is for components inside App');
  return app;
}

export function useStore<State extends object>(store: Store<State>): State {
  return useSyncExternalStore(store.subscribe, store.getState);
}

/** One part of a store, so that a change to the others, such as a key typed into the draft, renders nothing here. */
export function useSelected<State extends object, Part>(
  store: Store<State>,
  select: (state: State) => Part,
): Part {
  return useSyncExternalStore(store.subscribe, () => select(store.getState()));
}
