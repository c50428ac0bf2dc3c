import { clip, note, withinNote } from './labels.ts';
import type { PromptFile } from './types.ts';

/** Warnings stay in the prompt for as long as their file does, so a file with many must not fill it. */
const MOST_WARNINGS = 10;
const MOST_WARNING_CHARS = 600;

/** Tells the model what the user is told about a file. */
export function warningNotes({ warnings = [] }: PromptFile): string {
  const notes = warnings
    .slice(0, MOST_WARNINGS)
    .map(({ detail }) => note('Warning:', withinNote(clip(detail, MOST_WARNING_CHARS))));
  const untold = warnings.length - notes.length;
  return notes.join('') + (untold > 0 ? note(`Further warnings: ${untold}.`) : '');
}
