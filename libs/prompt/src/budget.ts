import { instructionsFor } from './instructions.ts';
import type { PromptSettings } from './types.ts';

const RESULTS_PER_CONTEXT = 12;
const LEAST_RESULT_CHARS = 2000;

/** How many characters one model's prompts may take. */
export interface Budget {
  /** For all messages: the context less the instructions. */
  totalChars: number;
  /** For the file text of one message. */
  fileChars: number;
  /** For the file text of one tool result. */
  resultChars: number;
}

type LimitName = 'HISTORY_CHARS' | 'CONTEXT_CHARS' | 'MAX_SCAN_PAGES' | 'MAX_PICTURES' | 'MAX_REQUEST_MB';

export function promptLimits(settings: Record<LimitName, number>): PromptSettings['limits'] {
  return {
    historyChars: settings.HISTORY_CHARS,
    contextChars: settings.CONTEXT_CHARS,
    maxScanPages: settings.MAX_SCAN_PAGES,
    maxPictures: settings.MAX_PICTURES,
    maxRequestMb: settings.MAX_REQUEST_MB,
  };
}

export function budgetOf({ limits, model }: PromptSettings): Budget {
  const context = Math.min(limits.contextChars, model.contextChars ?? Infinity);
  return {
    totalChars: context - instructionsFor(model, true).length,
    fileChars: Math.floor((limits.historyChars * context) / limits.contextChars),
    resultChars: Math.max(LEAST_RESULT_CHARS, Math.floor(context / RESULTS_PER_CONTEXT)),
  };
}
