import { toolError, type ToolResult } from '#tools';
import { less, type Cost, type Meter } from './cost.ts';
import { CHARS_PER_TOKEN, LABEL_CHARS } from './fit-prompt.ts';

/** Kept back for turning down the next call. */
const REFUSAL_TOKENS = 100;
const LEAST_USEFUL_CHARS = 200;
/** A result that cost too many tokens is made again this much shorter than its cost alone suggests. */
const MARGIN = 0.8;

const SPENT = 'This turn has no room for more results. Answer now, and say what you could not check.';
const NO_MORE_PICTURES =
  'This turn has no room for more pictures. Tell the user to ask for it in a new message.';

export interface BudgetedResult extends ToolResult {
  /** What is left after this result. */
  budget: Cost;
  /** Whether the call was turned down because no text fits any more. */
  isSpent: boolean;
}

/** Runs a tool call so that its result fits what a turn has left. `run` takes the most characters of file text. */
export async function runWithin(
  budget: Cost,
  meter: Meter,
  run: (mostChars: number) => Promise<ToolResult>,
): Promise<BudgetedResult> {
  const charged = (result: ToolResult, isSpent = false) => ({
    ...result,
    budget: less(budget, meter.parts(result.parts)),
    isSpent,
  });
  const tokens = budget.tokens - REFUSAL_TOKENS;
  let mostChars = Math.min(budget.chars - LABEL_CHARS, tokens * CHARS_PER_TOKEN);
  while (mostChars >= LEAST_USEFUL_CHARS) {
    const result = await run(Math.floor(mostChars));
    const cost = meter.parts(result.parts);
    const fits =
      cost.tokens <= tokens && cost.pictures <= budget.pictures && cost.pictureBytes <= budget.pictureBytes;
    if (fits) return charged(result);
    if (cost.pictures > 0) return charged(toolError(NO_MORE_PICTURES));
    mostChars = Math.min(mostChars, cost.chars) * (tokens / cost.tokens) * MARGIN;
  }
  return charged(toolError(SPENT), true);
}
