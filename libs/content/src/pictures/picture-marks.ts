import type { Span } from '#excerpt';
import type { IndexFacts } from '#ranking';

/** OCR takes a second or two for each picture, so only the first of a file's are read. */
export const MOST_PICTURES_READ = 100;

/** The `[Picture N]` marks that OCR reads, each with the passage that it stands in. */
export function marksToRead(parts: readonly IndexFacts[]): Map<number, Span> {
  const marks = parts.flatMap(({ passages }) =>
    passages.flatMap((passage) => passage.pictures?.map((picture) => [picture, passage] as const) ?? []),
  );
  return new Map(marks.slice(0, MOST_PICTURES_READ));
}
