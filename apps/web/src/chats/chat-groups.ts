import type { Conversation } from '#client';
import { UNTITLED } from '../state/titles.ts';

/** Each label with the most calendar days back that it covers. Older chats are grouped by month. */
const RECENT = [
  ['Today', 0],
  ['Yesterday', 1],
  ['Previous 7 days', 7],
  ['Previous 30 days', 30],
] as const;
const MONTH = new Intl.DateTimeFormat('en', { month: 'long', year: 'numeric' });

function groupOf(activeAt: Date, now: Date): string {
  const startOfDay = (daysBack: number) =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysBack);
  return RECENT.find(([, daysBack]) => activeAt >= startOfDay(daysBack))?.[0] ?? MONTH.format(activeAt);
}

/** Takes chats with the latest first, and keeps that order. */
export function groupChats(chats: Conversation[], now: Date): [label: string, chats: Conversation[]][] {
  const groups = new Map<string, Conversation[]>();
  for (const chat of chats) {
    const label = groupOf(new Date(chat.activeAt), now);
    const group = groups.get(label) ?? [];
    group.push(chat);
    groups.set(label, group);
  }
  return [...groups];
}

const withoutAccents = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** The chats whose title holds every word, in any order, case or accents. */
export function searchChats(chats: Conversation[], search: string): Conversation[] {
  const words = withoutAccents(search).split(/\s+/);
  return chats.filter((chat) => {
    const title = withoutAccents(chat.title || UNTITLED);
    return words.every((word) => title.includes(word));
  });
}
