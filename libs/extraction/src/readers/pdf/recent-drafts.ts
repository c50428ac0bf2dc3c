// The start of a long PDF is read first, and all of it a moment later. The second reading reuses the first one's pages.
import type { Source } from '../../source.ts';
import type { PageDraft } from './read-page.ts';

/** Long enough for the next job to arrive, and short because a deleted file must not linger. */
const KEPT_FOR_MS = 5000;

let recent: { key: string; drafts: (PageDraft | null)[]; expiry: NodeJS.Timeout } | undefined;

/** Keeps the drafts of a file's first pages, in place of any other file's. */
export function keepDrafts(source: Source, drafts: (PageDraft | null)[]): void {
  forget();
  if (source.contentId === undefined) return;
  recent = { key: keyOf(source), drafts, expiry: setTimeout(forget, KEPT_FOR_MS).unref() };
}

/** The kept drafts of this file's first pages, in order. They are given once. */
export function takeKeptDrafts(source: Source): (PageDraft | null)[] {
  const drafts = recent?.key === keyOf(source) ? recent.drafts : [];
  forget();
  return drafts;
}

/** The path is included because a source for another file may have been made from this one. */
function keyOf({ contentId, path }: Source): string {
  return JSON.stringify([contentId, path]);
}

function forget(): void {
  clearTimeout(recent?.expiry);
  recent = undefined;
}
