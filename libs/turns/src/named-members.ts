import type { FileRanking } from '#ranking';
import type { IndexedFile } from '#content';
import type { ChatFile } from '#tools';

/** Whether the message names this member of a mail or a zip. A name without an extension may be any word. */
export function isNamedMember({ parentId, filename }: ChatFile, lowerCaseMessage: string): boolean {
  const name = filename.toLowerCase();
  if (!parentId || !name.includes('.') || !lowerCaseMessage.includes(name)) return false;
  return new RegExp(`(?<![\\p{L}\\p{N}_-])${RegExp.escape(name)}(?![\\p{L}\\p{N}])`, 'u').test(
    lowerCaseMessage,
  );
}

/** A file that is asked for by name matches fully. After the passages that match come the others, from its start. */
export function rankedAsNamed(ranking: FileRanking, { parts }: IndexedFile): FileRanking {
  const ranked = new Set(ranking.passages.map(({ page, skip }) => `${page} ${skip}`));
  const others = parts
    .flatMap(({ passages }) => passages)
    .filter(({ page, skip }) => !ranked.has(`${page} ${skip}`))
    .map(({ page, skip, chars }) => ({ page, skip, chars, focus: 0 }));
  return { ...ranking, match: 1, passages: [...ranking.passages, ...others] };
}
