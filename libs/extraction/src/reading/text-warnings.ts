import type { Source } from '../source.ts';
import type { Warning } from '../warnings.ts';

/** A decoder gives U+FFFD for bytes that its encoding does not allow, as in a log joined from two encodings. */
export function undecodableWarnings({ encoding }: Source, texts: { text: string }[]): Warning[] {
  if (!encoding || !texts.some(({ text }) => text.includes('\ufffd'))) return [];
  const detail = `Some characters are not valid ${encoding}, and were lost. Each is shown as \ufffd.`;
  return [{ code: 'damaged', detail }];
}
