import type { ModelMessage, ToolResultPart } from 'ai';
import { estimateTokens, PICTURE_TOKENS } from '#models';
import { encodedBytes, type Part, type Prompt } from '#prompt';

/** What something takes of each limit on a request, or what is left of each. */
export interface Cost {
  chars: number;
  /** An estimate, which counts the pictures too. */
  tokens: number;
  pictures: number;
  /** In base64. */
  pictureBytes: number;
}

export const NO_COST: Cost = { chars: 0, tokens: 0, pictures: 0, pictureBytes: 0 };

/** A provider wraps each message and part in a few tokens of its own. */
const WRAPPING_TOKENS = 4;

const combine = (a: Cost, b: Cost, operate: (a: number, b: number) => number): Cost => ({
  chars: operate(a.chars, b.chars),
  tokens: operate(a.tokens, b.tokens),
  pictures: operate(a.pictures, b.pictures),
  pictureBytes: operate(a.pictureBytes, b.pictureBytes),
});
const total = (costs: Cost[]): Cost =>
  costs.reduce((sum, cost) => combine(sum, cost, (a, b) => a + b), NO_COST);

/** What is left of `budget` after `cost`. */
export const less = (budget: Cost, cost: Cost): Cost => combine(budget, cost, (a, b) => Math.max(0, a - b));

const pictureCost = (pictureBytes: number): Cost => ({
  chars: 0,
  tokens: PICTURE_TOKENS,
  pictures: 1,
  pictureBytes,
});

/** Measures what is sent to one model. */
export class Meter {
  constructor(private readonly digitsPerToken?: number) {}

  text(text: string): Cost {
    return {
      ...NO_COST,
      chars: text.length,
      tokens: estimateTokens(text, this.digitsPerToken) + WRAPPING_TOKENS,
    };
  }

  parts(parts: readonly Part[]): Cost {
    return total(
      parts.map((part) => (part.type === 'text' ? this.text(part.text) : pictureCost(encodedBytes(part)))),
    );
  }

  prompt({ instructions, messages }: Prompt): Cost {
    return total([this.text(instructions), ...messages.map(({ parts }) => this.parts(parts))]);
  }

  /** The tool calls and results of a turn, as the AI SDK holds them. */
  messages(messages: readonly ModelMessage[]): Cost {
    const costs = messages.flatMap(({ content }) => {
      if (typeof content === 'string') return this.text(content);
      return content.flatMap((part) => {
        if (part.type === 'tool-result') return this.output(part.output);
        if (part.type === 'tool-call') return this.text(JSON.stringify(part.input ?? null));
        return 'text' in part ? this.text(part.text) : [];
      });
    });
    return total(costs);
  }

  private output(output: ToolResultPart['output']): Cost[] {
    if (output.type === 'text' || output.type === 'error-text') return [this.text(output.value)];
    if (output.type !== 'content') return [this.text(JSON.stringify(output))];
    return output.value.map((part) =>
      'text' in part ? this.text(part.text) : pictureCost(JSON.stringify(part).length),
    );
  }
}
