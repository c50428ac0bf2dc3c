import { PICTURE_TOKENS } from '#models';
import { budgetOf, type Part, type Prompt, type PromptSettings } from '#prompt';
import { mebibytes } from '#settings';
import { toolsFor } from '#tools';
import type { Prepare, PreparedPrompt } from '../prompts.ts';
import { less, NO_COST, type Cost } from './cost.ts';
import type { TokenLimit } from './token-limit.ts';

/** Prompts are planned in characters, as if all text were English. What that gets wrong is measured afterwards. */
export const CHARS_PER_TOKEN = 4;
/** For a tool result's descriptor, fence and notes, and for turning down the call after it. */
export const LABEL_CHARS = 1000;
// The parts of a request's tokens that each thing may take, or is left.
const TOOL_DEFINITIONS_SHARE = 1 / 2;
const PICTURES_SHARE = 1 / 2;
const FILE_TEXT_SHARE = 2 / 3;
const TOOL_RESULTS_SHARE = 1 / 4;
/** Each further try gives the files at most this part of what the last one gave them. */
const STEP_DOWN = 0.85;
const LEAST_FILE_CHARS = 200;
/** The search for how far history must shrink ends at this precision. */
const PRECISION_CHARS = 200;

const fileCharsOf = ({ report }: Prompt) => report.reduce((sum, { chars }) => sum + chars, 0);

/** A prompt within a limit on tokens, whose history can make way for the results of tools. */
export class FittedPrompt {
  readonly settings: PromptSettings;
  /** The prompt once all history has made way, and its tokens. */
  readonly least: Prompt;
  readonly leastTokens: number;

  /** `limit` is what the tools' definitions have left. */
  constructor(
    private readonly prepared: PreparedPrompt,
    private readonly limit: TokenLimit,
  ) {
    this.settings = prepared.settings;
    this.least = prepared.withRoomFor(prepared.mostToolChars);
    this.leastTokens = limit.meter.prompt(this.least).tokens;
  }

  get fits(): boolean {
    return this.leastTokens <= this.limit.tokens;
  }

  /** What the results of tools may take, if history makes way for them. */
  get toolBudget(): Cost {
    const { prepared, leastTokens } = this;
    const { count: pictures, encodedBytes: pictureBytes } = prepared.prompt.pictures;
    return less(this.limits(prepared.mostToolChars), {
      chars: 0,
      tokens: leastTokens,
      pictures,
      pictureBytes,
    });
  }

  /** What the results of tools may take beside this very prompt. */
  leftBeside(prompt: Prompt): Cost {
    const limits = this.limits(budgetOf(this.settings).totalChars + prompt.instructions.length);
    return less(limits, this.limit.meter.prompt(prompt));
  }

  /** The prompt with as much history as fits beside this many tool results of the largest size. */
  besideResults(count: number): Prompt {
    const chars = this.settings.model.tools ? count * (budgetOf(this.settings).resultChars + LABEL_CHARS) : 0;
    const tokens = Math.min(chars / CHARS_PER_TOKEN, this.limit.tokens * TOOL_RESULTS_SHARE);
    return this.beside({ ...NO_COST, chars, tokens });
  }

  /** The prompt with as much history as fits beside `traffic`. */
  beside(traffic: Cost = NO_COST): Prompt {
    const { prepared, limit } = this;
    const fits = (prompt: Prompt) => limit.meter.prompt(prompt).tokens + traffic.tokens <= limit.tokens;
    let [tooLittle, enough] = [Math.min(traffic.chars, prepared.mostToolChars), prepared.mostToolChars];
    const fullest = tooLittle > 0 ? prepared.withRoomFor(tooLittle) : prepared.prompt;
    if (fits(fullest)) return fullest;
    while (enough - tooLittle > PRECISION_CHARS) {
      const middle = Math.floor((tooLittle + enough) / 2);
      if (fits(prepared.withRoomFor(middle))) enough = middle;
      else tooLittle = middle;
    }
    return prepared.withRoomFor(enough);
  }

  private limits(chars: number): Cost {
    const { maxPictures, maxRequestMb } = this.settings.limits;
    return { chars, tokens: this.limit.tokens, pictures: maxPictures, pictureBytes: mebibytes(maxRequestMb) };
  }
}

export function toolDefinitionTokens({ model }: PromptSettings, { meter }: TokenLimit): number {
  const tools = toolsFor(model).map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  return tools.length > 0 ? meter.text(JSON.stringify(tools)).tokens : 0;
}

/**
 * Prepares a prompt, and prepares it again with less of the files until it fits the limit. When even the message's
 * own text is too much, it gives the smallest prompt there is, whose `fits` is false.
 */
export async function fitPrompt(
  prepare: Prepare,
  wanted: PromptSettings,
  limit: TokenLimit,
): Promise<FittedPrompt> {
  const tools =
    wanted.model.tools && toolDefinitionTokens(wanted, limit) <= limit.tokens * TOOL_DEFINITIONS_SHARE;
  const settings = { ...wanted, model: { ...wanted.model, tools } };
  const tokens = limit.tokens - toolDefinitionTokens(settings, limit);
  const goal = tools ? tokens * (1 - TOOL_RESULTS_SHARE) : tokens;
  const maxPictures = Math.max(1, Math.floor((tokens * PICTURES_SHARE) / PICTURE_TOKENS));

  const fit = (prepared: PreparedPrompt) => new FittedPrompt(prepared, { ...limit, tokens });

  let fileChars = Math.min(budgetOf(settings).fileChars, tokens * FILE_TEXT_SHARE * CHARS_PER_TOKEN);
  for (let attempt = 1; ; attempt++) {
    const prepared = await prepare(narrowed(settings, fileChars, maxPictures), (each) => fit(each).beside());
    const fitted = fit(prepared);
    if (fileChars <= LEAST_FILE_CHARS) return fitted;

    if (fitted.leastTokens > goal) {
      const given = Math.min(fileChars, fileCharsOf(fitted.least));
      if (given === 0) return fitted;
      // The instructions and the user's words do not shrink along, so each further step is a larger one.
      fileChars = Math.max(1, given * Math.min(STEP_DOWN, goal / fitted.leastTokens) ** attempt);
    } else if (fileChars > tokens / 2 && losesLastFiles(prepared.prompt, fitted)) {
      // The question is likely to be about the last files, so a part of them is better than none.
      fileChars /= 2;
    } else {
      return fitted;
    }
  }
}

/** Whether the chat's last files are in an earlier message, and had to give up their text to fit the limit. */
function losesLastFiles({ messages }: Prompt, fitted: FittedPrompt): boolean {
  const last = messages.findLast(({ fileParts }) => fileParts.length > 0);
  if (!last || last === messages.at(-1)) return false;
  const charsOf = (parts: Part[] = []) =>
    parts.reduce((sum, part) => sum + ('text' in part ? part.text.length : 0), 0);
  return charsOf(fitted.beside().messages.find(({ id }) => id === last.id)?.parts) < charsOf(last.parts);
}

function narrowed(settings: PromptSettings, fileChars: number, maxPictures: number): PromptSettings {
  const { limits } = settings;
  // A model's own `contextChars` scales `historyChars` once more.
  const scale = Math.min(1, fileChars / Math.max(1, budgetOf(settings).fileChars));
  return {
    ...settings,
    limits: {
      ...limits,
      historyChars: Math.ceil(limits.historyChars * scale),
      maxPictures: Math.min(limits.maxPictures, maxPictures),
    },
  };
}
