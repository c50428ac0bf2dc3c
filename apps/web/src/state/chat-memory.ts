// What a tab keeps of each chat across a reload. It belongs to one user, and goes when another signs in.
import type { TrayMemory } from '#client';

const OWNER = 'attache.owner';
const PREFIX = 'attache.chat.';

export interface Edit {
  messageId: string;
  text: string;
}

interface ChatMemory {
  draft?: string;
  edit?: Edit | null;
  tray?: TrayMemory;
  /** The title that this tab gave the chat by itself, and so may change again. */
  givenTitle?: string;
}

const keyOf = (id: string | null) => `${PREFIX}${id ?? 'new'}`;

export function claimMemory(userId: string): void {
  if (sessionStorage.getItem(OWNER) === userId) return;
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
  sessionStorage.setItem(OWNER, userId);
}

export const recall = (id: string | null) =>
  JSON.parse(sessionStorage.getItem(keyOf(id)) ?? '{}') as ChatMemory;

export function remember(id: string | null, changes: ChatMemory): void {
  // Signing out removes the owner. Work that ends afterwards must leave nothing behind.
  if (sessionStorage.getItem(OWNER) === null) return;
  sessionStorage.setItem(keyOf(id), JSON.stringify({ ...recall(id), ...changes }));
}

export function forget(id: string | null): void {
  sessionStorage.removeItem(keyOf(id));
}
