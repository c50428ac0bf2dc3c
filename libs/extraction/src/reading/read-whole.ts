import { characterBoundary, cutText } from '#excerpt';
import { isOnlyPixels } from '../formats.ts';
import { findFrame } from '../pictures/open-frame.ts';
import { picturePages } from '../pictures/read-picture.ts';
import type { TaskContext } from '../pool/task-context.ts';
import type { Chunk, Structure, WholeExtraction } from '../results.ts';
import type { Source } from '../source.ts';
import type { Warning } from '../warnings.ts';
import { cleanPieces } from './clean-text.ts';
import { openFile } from './open-file.ts';
import { undecodableWarnings } from './text-warnings.ts';

const CHUNK_CHARS = 64_000;
const BATCH_CHARS = 1_000_000;
const REST_IS_LOST = 'The rest of the file cannot be read or searched.';
const NO_STRUCTURE: Structure = { headings: [], pageLabels: [], figures: [] };

/** Sends a file's whole text in order, or its first `mostChars` and a line that says so. */
export async function readWhole(
  { source, mostChars = Infinity }: { source: Source; mostChars?: number },
  context: TaskContext,
): Promise<WholeExtraction> {
  if (isOnlyPixels(source.format)) {
    const pixelPages = picturePages(source, await findFrame(source, 1, context.limits));
    return { pixelPages, warnings: [], structure: NO_STRUCTURE };
  }
  await using file = await openFile(source, context);
  const pixelPages: number[] = [];
  let batch: Chunk[] = [];
  let batchChars = 0;
  let undecodable: Warning[] = [];
  let charsLeft = mostChars;
  sections: for await (const { page, pieces, pixelsOnly } of file.sections) {
    for await (const text of inChunks(cleanPieces(pieces))) {
      if (text.length > charsLeft) {
        batch.push({
          page,
          text: `${cutText(text, charsLeft, file.unit)}\n[${overLimit(mostChars).detail}]\n`,
        });
        charsLeft = -1;
        break sections;
      }
      charsLeft -= text.length;
      batch.push({ page, text });
      if (undecodable.length === 0) undecodable = undecodableWarnings(source, [{ text }]);
      batchChars += text.length;
      if (batchChars < BATCH_CHARS) continue;
      await context.sendChunks(batch);
      batch = [];
      batchChars = 0;
    }
    if (page === null) continue;
    if (pixelsOnly) pixelPages.push(page);
    if (file.pages !== null) context.reportProgress(page, file.pages);
  }
  if (batch.length > 0) await context.sendChunks(batch);
  const structure = { ...NO_STRUCTURE, ...file.structure?.() };
  return {
    pixelPages,
    warnings: [
      ...(file.warnings?.() ?? []),
      ...undecodable,
      ...(charsLeft < 0 ? [overLimit(mostChars)] : []),
    ],
    structure,
  };
}

/** Whether a whole text ends at its limit, and not where the file does. */
export function isCutAtLimit(chunks: Chunk[]): boolean {
  return chunks.at(-1)?.text.endsWith(`${REST_IS_LOST}]\n`) ?? false;
}

function overLimit(mostChars: number): Warning {
  const count = mostChars.toLocaleString('en-US');
  return {
    code: 'not_read',
    detail: `The text is kept only up to ${count} characters. ${REST_IS_LOST}`,
  };
}

async function* inChunks(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let text = '';
  for await (const piece of pieces) {
    text += piece;
    while (text.length > CHUNK_CHARS) {
      const end = characterBoundary(text, CHUNK_CHARS);
      yield text.slice(0, end);
      text = text.slice(end);
    }
  }
  if (text) yield text;
}
