import { ExtractionError } from '../../../extraction-error.ts';
import type { Warning } from '../../../warnings.ts';
import { singleSection } from '../../read-text.ts';
import type { OpenFile } from '../../reader.ts';
import type { Findings } from './findings.ts';

type Pieces = Iterable<string> | AsyncIterable<string>;

/** The whole text of something that lies inside another file, such as the body of a mail. */
export interface DocumentText {
  text: string;
  warnings: Warning[];
}

export type OpenDocument = OpenFile & Required<Pick<OpenFile, 'warnings' | 'structure' | 'storedPicture'>>;

export function openDocument(pieces: Pieces, findings: Findings, held?: AsyncDisposable): OpenDocument {
  return {
    ...singleSection(unlessLost(pieces, findings)),
    warnings: () => findings.warnings,
    structure: () => ({ figures: findings.figures }),
    storedPicture: (picture) => findings.pictures[picture - 1],
    [Symbol.asyncDispose]: async () => held?.[Symbol.asyncDispose](),
  };
}

/** A damaged file that gives no text at all is unreadable, and must not pass for an empty one. */
async function* unlessLost(pieces: Pieces, findings: Findings): AsyncGenerator<string> {
  let hasText = false;
  for await (const piece of pieces) {
    hasText ||= piece !== '';
    yield piece;
  }
  if (!hasText && findings.isDamaged) throw new ExtractionError('unreadable');
}
