import { jsonSchema, tool, type ToolResultPart, type ToolSet } from 'ai';
import type { Schemas, ToolName } from '../types.ts';

type ToolBudget = Schemas['ToolBudget'];
type Input = Record<string, unknown>;

// In the format `ai-sdk`, parts and tools are the SDK's own types.
type ResultParts = Extract<
  Extract<ToolResultPart['output'], { type: 'content' }>['value'][number],
  { type: 'text' | 'file' }
>[];
export type ToolDefinition = {
  name: ToolName;
  description: string;
  inputSchema: Parameters<typeof jsonSchema>[0];
};

export type RunTool = (
  name: ToolName,
  call: { input: Input; budget?: ToolBudget },
  signal?: AbortSignal,
) => Promise<Schemas['ToolResult']>;

/** What a call leaves in the UI message, and so in the browser and in the host's store. It holds no pixels. */
export interface ToolOutput {
  parts: ResultParts;
  isError: boolean;
  hasPicture?: boolean;
  /** What was left of the turn's budget after this call. */
  budget?: ToolBudget;
}

/** Attache's tools for one turn. Together, their results stay within `budget`. */
export function resourceTools(definitions: ToolDefinition[], run: RunTool, budget: ToolBudget): ToolSet {
  const wholeResults = new WeakMap<ToolOutput, ResultParts>();
  let left = budget;
  let lastCall: Promise<unknown> = Promise.resolve();

  async function execute(name: ToolName, input: Input, signal?: AbortSignal): Promise<ToolOutput> {
    const result = await run(name, { input, budget: left }, signal);
    left = result.budget ?? left;
    const whole = result.parts as ResultParts;
    const parts = whole.filter(({ type }) => type === 'text');
    const output = { parts, isError: result.isError, hasPicture: parts.length < whole.length, budget: left };
    wholeResults.set(output, whole);
    return output;
  }

  /** A turn can go on in a later request, after a tool of the browser's. Its pictures are then fetched again. */
  async function wholeResultOf(name: ToolName, input: Input, output: ToolOutput): Promise<ResultParts> {
    if (!output.hasPicture) return output.parts;
    return wholeResults.get(output) ?? ((await run(name, { input })).parts as ResultParts);
  }

  const toTool = ({ name, description, inputSchema }: ToolDefinition) =>
    tool({
      description,
      inputSchema: jsonSchema<Input>(inputSchema),
      execute(input, { abortSignal }) {
        // One call at a time, because each is sized to what those before it have left.
        const call = lastCall.then(() => execute(name, input, abortSignal));
        lastCall = call.catch(() => undefined);
        return call;
      },
      toModelOutput: async ({ input, output }) =>
        toModelOutput(await wholeResultOf(name, input, output), output.isError),
    });
  return Object.fromEntries(definitions.map((definition) => [definition.name, toTool(definition)]));
}

function toModelOutput(parts: ResultParts, isError: boolean): ToolResultPart['output'] {
  if (!parts.every((part) => part.type === 'text')) return { type: 'content', value: parts };
  return { type: isError ? 'error-text' : 'text', value: parts.map((part) => part.text).join('\n') };
}
