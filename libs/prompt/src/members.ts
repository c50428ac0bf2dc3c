import { note } from './labels.ts';
import type { HistoryMessage, PromptFile } from './types.ts';

/** An archive may hold hundreds of files, whose descriptors alone would fill the budget. */
const MOST_MEMBERS = 12;
/** Where not all members can go, one that matches worse than this is left out. */
const LEAST_MEMBER_MATCH = 0.25;

/** A message's files without most members of its large archives: those go that match best, or else the first. */
export function withFewMembers<File extends PromptFile>({ files, choice }: HistoryMessage<File>) {
  const members = files.filter(({ parentId }) => parentId);
  if (members.length <= MOST_MEMBERS) return { files, membersNote: '' };
  const matchOf = ({ resourceId }: File) => choice?.[resourceId]?.match ?? 0;
  const matching = members.filter((member) => matchOf(member) >= LEAST_MEMBER_MATCH);
  const best = matching.length > 0 ? matching.sort((a, b) => matchOf(b) - matchOf(a)) : members;
  const kept = new Set(best.slice(0, MOST_MEMBERS));
  return {
    files: files.filter((file) => !file.parentId || kept.has(file)),
    membersNote: note(
      `Not shown: ${members.length - kept.size} of the ${members.length} files inside the archives and mails above.`,
    ),
  };
}
