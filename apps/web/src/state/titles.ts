import type { Conversation, Message } from '#client';

export const UNTITLED = 'Untitled chat';
const LONGEST_TITLE = 60;
const FORK_OF = 'Fork of ';
/** The most that the server takes. */
export const LONGEST_STORED_TITLE = 1000;

function shortened(text: string, length: number): string {
  const letters = Array.from(text);
  return letters.length > length ? `${letters.slice(0, length).join('').trimEnd()}…` : text;
}

/** The user's first words or, while there are none, the names of the chat's files. */
export function suggestTitle(messages: Message[], unsentNames: string[]): string | null {
  const words = messages.find(({ role, text }) => role === 'user' && text.trim())?.text;
  const sentNames = messages.flatMap(({ attachments }) => attachments.map(({ filename }) => filename));
  const names = [...sentNames, ...unsentNames].map((name) => name.replace(/(?<=.)\.\w+$/, ''));
  return shortened((words ?? names.join(', ')).trim().replace(/\s+/g, ' '), LONGEST_TITLE) || null;
}

export function titleOfFork(parent: Conversation | undefined): string {
  const title = parent?.title || UNTITLED;
  return title.startsWith(FORK_OF) ? title : FORK_OF + shortened(title, LONGEST_STORED_TITLE / 4);
}
