import { cutText, type PictureAddress } from '#excerpt';
import { describeFile } from './describe-file.ts';
import { fence, note, toolCall } from './labels.ts';
import { firstThatFit } from './lists.ts';
import { pictureLabel } from './pixel-notes.ts';
import type { Part, Picture, PromptFile } from './types.ts';

function result(about: PromptFile | PromptFile[], content: string, notes: string): Part[] {
  const descriptors = [about].flat().map((file) => `${describeFile(file)}\n`);
  return [{ type: 'text', text: `${descriptors.join('')}${content && fence(content)}${notes}` }];
}

/** The result of `resource_read`. `next` is the input that goes on from here, or null at the file's end. */
export function renderStretch(file: PromptFile, text: string, next: { offset: number } | null): Part[] {
  return result(
    file,
    text,
    note(next ? `To read on: ${toolCall('resource_read', file, next)}` : 'The file ends here.'),
  );
}

/** The result of `resource_read` with a range. */
export function renderCells(file: PromptFile, cells: string): Part[] {
  return result(file, cells, '');
}

/** The result of `resource_read` for a picture inside a file. */
export function renderPictureText(file: PromptFile, picture: number, text: string, budget: number): Part[] {
  const said = text
    ? `That is what OCR read in picture ${picture}.`
    : `OCR found no words in picture ${picture} but those in the text around it.`;
  return result(
    file,
    cutText(text, budget, 'lines'),
    note(said, text.length > budget && 'The rest of it does not fit.'),
  );
}

/** The result of `resource_view`. It has one text part, as Gemini 2 takes each for the answer to another call. */
export function renderView(file: PromptFile, address: PictureAddress, { bytes, mimeType }: Picture): Part[] {
  return [
    ...result(file, '', pictureLabel(file, address)),
    { type: 'picture', page: address.page ?? 1, bytes, mimeType },
  ];
}

interface Rows {
  columns: string[];
  rows: unknown[][];
  truncated: boolean;
  notes?: string[];
}

/** The result of `resource_query`: the column names and then each row, as JSON arrays, and any caveats. */
export function renderRows(
  files: PromptFile[],
  { columns, rows, truncated, notes: caveats = [] }: Rows,
  mostChars: number,
): Part[] {
  // They quote the file's names, so they go inside the fence.
  const remarks = firstThatFit(
    caveats.map((caveat) => `Note: ${caveat}\n`),
    mostChars / 2,
  ).join('');
  const lines = firstThatFit(
    [columns, ...rows].map((row) => `${JSON.stringify(row)}\n`),
    mostChars - remarks.length,
  );
  const shown = Math.max(0, lines.length - 1);
  const notes =
    truncated || lines.length <= rows.length
      ? note(
          `Cut: the result has more rows than the ${shown} shown. Aggregate, select less, or go on with OFFSET.`,
        )
      : note(`The whole result: ${shown} ${shown === 1 ? 'row' : 'rows'} below the column names.`);
  return result(files, lines.join('') + remarks, notes);
}

/** Advice can quote a file's names, so it is fenced like the file's text. */
export function renderToolError(advice: string, mostChars: number): Part[] {
  return [{ type: 'text', text: note('The call failed:') + fence(cutText(advice, mostChars, 'lines')) }];
}
