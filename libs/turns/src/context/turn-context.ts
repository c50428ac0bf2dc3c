import type { ModelMessage } from 'ai';
import { formatParts, type Prompt, type PromptSettings } from '#prompt';
import type { Prepare } from '../prompts.ts';
import { less, type Cost, type Meter } from './cost.ts';
import { fitPrompt, toolDefinitionTokens, type FittedPrompt } from './fit-prompt.ts';
import { promptTokensIn, type TokenLimit } from './token-limit.ts';

// After an overflow, the next request is at most this part of the refused one.
const SHRINK_WITH_KNOWN_CONTEXT = 0.75;
const SHRINK_BLINDLY = 0.5;

const RESULT_DROPPED = '[This result no longer fits your context. If you still need it, ask for it again.]';

/** What the model is sent in each round of one turn: the chat's prompt, then the turn's tool calls and results. */
export class TurnContext {
  prompt: Prompt;
  private traffic: ModelMessage[] = [];

  private constructor(
    private readonly prepare: Prepare,
    private limit: TokenLimit,
    private fitted: FittedPrompt,
  ) {
    this.prompt = fitted.beside();
  }

  static async of(prepare: Prepare, settings: PromptSettings, limit: TokenLimit): Promise<TurnContext> {
    return new TurnContext(prepare, limit, await fitPrompt(prepare, settings, limit));
  }

  get settings(): PromptSettings {
    return this.fitted.settings;
  }

  get meter(): Meter {
    return this.limit.meter;
  }

  /** False when the message is too long for the limit even without its files' text. */
  get fits(): boolean {
    return this.fitted.fits;
  }

  get toolBudget(): Cost {
    return less(this.fitted.toolBudget, this.meter.messages(this.traffic));
  }

  request(): { instructions: string; messages: ModelMessage[] } {
    return {
      instructions: this.prompt.instructions,
      messages: [...alternating(this.prompt), ...this.traffic],
    };
  }

  /** Adds a round's calls and results. History shrinks to make way for them. */
  add(messages: ModelMessage[]): void {
    this.setTraffic([...this.traffic, ...messages]);
  }

  /** Makes the request smaller after an overflow. False when it cannot be any smaller. */
  async shrink(contextTokens: number | undefined): Promise<boolean> {
    const refused = this.tokens;
    const tokens = contextTokens
      ? Math.min(promptTokensIn(contextTokens), refused * SHRINK_WITH_KNOWN_CONTEXT)
      : refused * SHRINK_BLINDLY;
    this.limit = { ...this.limit, tokens: Math.floor(tokens) };
    this.fitted = await fitPrompt(this.prepare, this.settings, this.limit);

    const traffic = [...this.traffic];
    for (const [index, message] of traffic.entries()) {
      if (this.meter.messages(traffic).tokens <= this.fitted.toolBudget.tokens) break;
      traffic[index] = withoutResults(message);
    }
    this.setTraffic(traffic);
    return this.tokens < refused;
  }

  /** False when the request had no tools, or has used them already. */
  async dropTools(): Promise<boolean> {
    return this.traffic.length === 0 && this.planAgainFor({ tools: false });
  }

  /** Earlier messages carry only their files' descriptors from now on. False when that changes nothing. */
  dropEarlierFiles(): Promise<boolean> {
    return this.planAgainFor({ replay: 'descriptor' });
  }

  /** Leaves out the pictures that only add to a file's text. False when the request had none. */
  async dropFigures(): Promise<boolean> {
    if (this.prompt.figures === 0) return false;
    this.fitted = await fitPrompt(this.prepare, { ...this.settings, withoutFigures: true }, this.limit);
    this.setTraffic(this.traffic);
    return true;
  }

  /** False when the request held no reasoning. */
  dropReasoning(): boolean {
    const before = JSON.stringify(this.traffic.filter(({ role }) => role === 'assistant'));
    this.setTraffic(this.traffic.map(withoutReasoning));
    return JSON.stringify(this.traffic.filter(({ role }) => role === 'assistant')) !== before;
  }

  /** False when the request is the same after the change. */
  private async planAgainFor(change: Partial<PromptSettings['model']>): Promise<boolean> {
    const { settings, tokens } = this;
    this.fitted = await fitPrompt(
      this.prepare,
      { ...settings, model: { ...settings.model, ...change } },
      this.limit,
    );
    this.setTraffic(this.traffic);
    return this.tokens !== tokens;
  }

  private get tokens(): number {
    const { meter, limit } = this;
    return (
      meter.prompt(this.prompt).tokens +
      meter.messages(this.traffic).tokens +
      toolDefinitionTokens(this.settings, limit)
    );
  }

  private setTraffic(traffic: ModelMessage[]): void {
    this.traffic = traffic;
    this.prompt = this.fitted.beside(this.meter.messages(traffic));
  }
}

/** A turn that failed leaves two user messages in a row, which many local models' templates refuse. */
function alternating({ messages }: Prompt): ModelMessage[] {
  const joined: { role: 'user' | 'assistant'; content: ReturnType<typeof formatParts<'ai-sdk'>> }[] = [];
  for (const { role, parts } of messages) {
    const content = formatParts('ai-sdk', parts);
    const last = joined.at(-1);
    if (last?.role === role) last.content.push(...content);
    else joined.push({ role, content });
  }
  return joined;
}

function withoutResults(message: ModelMessage): ModelMessage {
  if (message.role !== 'tool') return message;
  const output = { type: 'text', value: RESULT_DROPPED } as const;
  return {
    ...message,
    content: message.content.map((part) => (part.type === 'tool-result' ? { ...part, output } : part)),
  };
}

function withoutReasoning(message: ModelMessage): ModelMessage {
  if (message.role !== 'assistant' || typeof message.content === 'string') return message;
  return { ...message, content: message.content.filter(({ type }) => type !== 'reasoning') };
}
