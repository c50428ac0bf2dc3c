import { FORMATS, isOnlyPixels } from '../formats.ts';
import type { Format } from '../source.ts';
import type { TableSyntax } from '../text-tables/fragments.ts';

/** Whether a file's tables come from its cells, or how they are written in its text. Undefined if it has none. */
export function tableSourceOf(format: Format | null): 'cells' | TableSyntax | undefined {
  if (!format) return undefined;
  const { kind } = FORMATS[format];
  if (kind === 'sheet') return 'cells';
  if (kind === 'pdf' || isOnlyPixels(format)) return 'tabs';
  return kind === 'document' || kind === 'mail' || format === 'markdown' ? 'markdown' : undefined;
}
