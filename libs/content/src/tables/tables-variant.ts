import { READER_VERSION } from '#extraction';
import type { VariantName } from '#storage';

/** Unlike text, tables are in no chat's history, so a new reader builds them again. */
export function tablesVariant(extractionId: string): VariantName {
  return `tables-${extractionId}-${READER_VERSION}`;
}
