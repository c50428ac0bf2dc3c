import { describeFile } from './describe-file.ts';
import { fence, note, toolCall } from './labels.ts';
import { pictureParts } from './render-prompt.ts';
import type { Part, Picture, PromptFile } from './types.ts';

/** The result of `resource_read`. `next` is the input that goes on from here, or null at the file's end. */
export function renderStretch(
  file: PromptFile,
  text: string,
  next: { offset?: number; page?: number | null } | null,
): Part[] {
  const end = note(next ? `To read on: ${toolCall('resource_read', file, next)}` : 'The file ends here.');
  return [{ type: 'text', text: `${describeFile(file)}\n${text && fence(text)}${end}` }];
}

/** The result of `resource_view`. */
export function renderView(file: PromptFile, page: number, picture: Picture): Part[] {
  return [{ type: 'text', text: `${describeFile(file)}\n` }, ...pictureParts(file, page, picture)];
}
