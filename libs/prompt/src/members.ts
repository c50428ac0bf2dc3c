import { note } from './labels.ts';
import type { HistoryMessage, PromptFile } from './types.ts';

/** An archive may hold hundreds of files, whose descriptors alone would fill the budget. */
export const MOST_MEMBERS = 12;
/** Where not all members can go, one that matches worse than this is left out. */
const LEAST_MEMBER_MATCH = 0.25;

function membersNote(leftOut: number, all: number, tools: boolean): string {
  return note(
    `Not shown: ${leftOut} of the ${all} files inside the archives and mails above.`,
    tools && 'To get one, pass its name as resource_id, or use resource_search.',
  );
}

export const MOST_MEMBERS_NOTE_CHARS = membersNote(1e6, 1e6, true).length;

/** A message's files with `most` of their members at most: those go that match best, or else the first. */
export function withFewMembers<File extends PromptFile>(
  { files, choice }: HistoryMessage<File>,
  most: number,
  tools: boolean,
) {
  /** The containers that have a member which is left out. */
  const lacking = new Set<File>();
  const members = files.filter(({ parentId }) => parentId);
  if (members.length <= most) return { files, lacking, membersNote: '' };
  const matchOf = ({ resourceId }: File) => choice?.[resourceId]?.match ?? 0;
  const matching = members.filter((member) => matchOf(member) >= LEAST_MEMBER_MATCH);
  const best = matching.length > 0 ? matching.sort((a, b) => matchOf(b) - matchOf(a)) : members;
  const kept = new Set(best.slice(0, most));

  // Members follow their outermost container.
  let container: File | undefined;
  for (const file of files) {
    if (!file.parentId) container = file;
    else if (container && !kept.has(file)) lacking.add(container);
  }
  return {
    files: files.filter((file) => !file.parentId || kept.has(file)),
    lacking,
    membersNote: membersNote(members.length - kept.size, members.length, tools),
  };
}
