import { Injectable } from '@nestjs/common';
import type { Guide } from '#excerpt';
import type { UserFile } from '#files';
import { stillReading } from '../job-waiter.ts';
import { requireReady } from '../ready-file.ts';
import { IndexedFiles, type IndexedFile } from './indexed-files.ts';

export function guideOf({ headings, pageLabels, view }: IndexedFile): Guide {
  const outline = headings.map(({ title, level, page, skip, slide }) => ({
    title,
    level,
    page: slide ?? page,
    offset: view.offsetOf({ page, skip }),
  }));
  return { outline, pageLabels };
}

/** The page, sheet or slide on which an offset lies. */
export function pageAt({ view, headings }: IndexedFile, offset: number): number | null {
  return (
    view.pageAt(offset) ?? headings.findLast(({ slide, skip }) => slide && skip <= offset)?.slide ?? null
  );
}

/** Gives a file's outline and its printed page numbers. */
@Injectable()
export class Guides {
  constructor(private readonly indexed: IndexedFiles) {}

  async get(userFile: UserFile, signal: AbortSignal): Promise<Guide> {
    const file = requireReady(userFile);
    // A PDF's headings are not in its text, and are found only when it is read whole.
    const needsWhole = file.truncated || file.kind === 'pdf';
    const indexed = await (needsWhole ? this.indexed.onceWhole(file, { signal }) : this.indexed.now(file));
    if (!indexed) throw stillReading();
    return guideOf(indexed);
  }
}
