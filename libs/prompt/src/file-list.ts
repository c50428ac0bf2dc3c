// What an agent is told of a chat's files, as it has no prompt that names them.
import { describeFile, describeFiles } from './describe-file.ts';
import { note } from './labels.ts';
import type { Part, PromptFile } from './types.ts';
import { warningNotes } from './warning-notes.ts';

interface ListedFile {
  file: PromptFile;
  /** The code with which processing it failed. */
  error: string | null;
  /** The resource id of the mail or zip that holds it. */
  container: string | undefined;
}

/** The files from position `from` on, for as long as they fit in `mostChars` characters. The first always goes. */
export function renderFileList(files: readonly ListedFile[], from: number, mostChars: number): Part[] {
  let text = note(`Files in this chat: ${files.length}.`);
  for (const [index, file] of files.slice(from).entries()) {
    const entry = entryOf(file);
    if (index > 0 && text.length + entry.length > mostChars) {
      text += note(`For the rest, call resource_list with cursor "${from + index}".`);
      break;
    }
    text += entry;
  }
  return [{ type: 'text', text }];
}

export function renderStillPending(files: readonly PromptFile[]): Part[] {
  if (files.length === 0) return [];
  const advice = note('These files are still being processed, and were left out. Call again soon.');
  return [{ type: 'text', text: advice + describeFiles(files) }];
}

function entryOf({ file, error, container }: ListedFile): string {
  const line = `${describeFile(file)}\n`;
  if (file.removed) return line + note('The user removed this file.');
  if (error) return line + note(`This file could not be read: ${error}. Tell the user.`);
  return line + (container ? note(`Inside ${container}.`) : '') + warningNotes(file);
}
