import type { Abilities } from '#models';
import { Meter } from './cost.ts';

/** Nearly every hosted model has at least this context. A smaller one says so when it refuses a prompt. */
const USUAL_CONTEXT_TOKENS = 128_000;
/** Whoever raises the limit on characters has a model for it, even at two characters to a token. */
const LEAST_CHARS_PER_TOKEN = 2;
const ANSWER_SHARE = 1 / 4;
const MOST_ANSWER_TOKENS = 16_000;

/** How many tokens a request to one model may hold, and how to count them. */
export interface TokenLimit {
  tokens: number;
  meter: Meter;
}

/** The answer shares the context with the prompt. */
export function promptTokensIn(contextTokens: number): number {
  return Math.floor(contextTokens - Math.min(contextTokens * ANSWER_SHARE, MOST_ANSWER_TOKENS));
}

export function tokenLimitOf(
  contextChars: number,
  { contextTokens, truncatesSilently }: Partial<Abilities> = {},
): TokenLimit {
  return {
    tokens: promptTokensIn(
      contextTokens ?? Math.max(USUAL_CONTEXT_TOKENS, contextChars / LEAST_CHARS_PER_TOKEN),
    ),
    // Where too low an estimate would go unnoticed, digits are counted as the dearest models count them.
    meter: new Meter(truncatesSilently ? 1 : undefined),
  };
}
