import { ExtractionError } from '../../../extraction-error.ts';
import type { ContentPart } from './content-part.ts';

const TABLE_PREFIX = /xmlns:([\w-]+)\s*=\s*["']urn:oasis:names:tc:opendocument:xmlns:table:/;
/** A tag that is cut by the end of a chunk is searched again with the next, unless it is longer than this. */
export const LONGEST_TAG = 16_384;

export interface SheetBytes {
  start: number;
  end: number;
  hasDrawings: boolean;
}

/** Finds where each sheet starts and ends, by searching the part's text without parsing it. */
export async function findSheets(content: ContentPart): Promise<SheetBytes[]> {
  const sheets: SheetBytes[] = [];
  let tags: RegExp | undefined;
  let depth = 0;
  let seam = '';
  await content.scan((bytes, chunkStart) => {
    const text = seam + bytes.toString('latin1');
    const prefix = tags ? '' : (TABLE_PREFIX.exec(text)?.[1] ?? 'table');
    tags ??= new RegExp(`<(?:(/?)${prefix}:table(?:>|\\s[^>]*>)|draw:)`, 'g');
    let searched = 0;
    for (const { 0: tag, 1: slash, index } of text.matchAll(tags)) {
      const position = chunkStart - seam.length + index;
      const sheet = sheets.at(-1);
      searched = index + tag.length;
      if (slash === undefined) {
        if (sheet && depth > 0) sheet.hasDrawings = true;
      } else if (slash) {
        if (sheet && --depth === 0) sheet.end = position;
      } else {
        if (depth === 0) sheets.push({ start: position, end: position + tag.length, hasDrawings: false });
        if (!tag.endsWith('/>')) depth++;
      }
    }
    const lastTag = text.lastIndexOf('<');
    seam = lastTag >= searched && text.length - lastTag < LONGEST_TAG ? text.slice(lastTag) : '';
    return sheets.at(-1)?.start ?? chunkStart;
  });
  if (depth !== 0 || sheets.length === 0) throw new ExtractionError('unreadable');
  return sheets;
}
