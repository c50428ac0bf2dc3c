import { jsonSchema, tool, type ToolSet } from 'ai';
import { formatParts, type Part, type ToolDefinition } from '#prompt';
import { toolsFor, type Toolbox, type ToolScope } from '#tools';
import { NO_COST, type Cost } from '../context/cost.ts';
import { runWithin } from '../context/run-within.ts';
import type { TurnContext } from '../context/turn-context.ts';

const MOST_CALLS = 50;

/** Runs the tool calls of one turn, within what its context has left. */
export class ToolUse {
  isRunning = false;
  /** Whether a call has been turned down because nothing more fits. */
  isSpent = false;
  private calls = 0;
  private budget: Cost = NO_COST;
  private readonly results = new WeakMap<object, Part[]>();

  constructor(
    private readonly toolbox: Toolbox,
    private readonly scope: Omit<ToolScope, 'settings'>,
    private readonly context: TurnContext,
  ) {}

  /** The tools for the next round. */
  toolSet(): ToolSet {
    this.budget = this.context.toolBudget;
    return Object.fromEntries(
      toolsFor(this.context.settings.model).map((definition) => [definition.name, this.sdkTool(definition)]),
    );
  }

  /** What `execute` gives is streamed to the user and stored, so the file's content reaches the model beside it. */
  private sdkTool({ name, description, inputSchema }: ToolDefinition) {
    return tool({
      description,
      inputSchema: jsonSchema(inputSchema),
      execute: async (input) => {
        this.isRunning = true;
        const { parts, isError } = await this.run(name, input).finally(() => (this.isRunning = false));
        const output = { isError };
        this.results.set(output, parts);
        return output;
      },
      toModelOutput: ({ output }) => {
        const value = formatParts('ai-sdk', this.results.get(output) ?? []);
        if (!output.isError) return { type: 'content', value };
        return { type: 'error-text', value: value.map((part) => ('text' in part ? part.text : '')).join('') };
      },
    });
  }

  private async run(name: string, input: unknown) {
    const { meter, settings } = this.context;
    const budget = this.calls++ < MOST_CALLS ? this.budget : NO_COST;
    const result = await runWithin(budget, meter, (mostChars) =>
      this.toolbox.run(name, input, { ...this.scope, settings }, mostChars),
    );
    this.budget = result.budget;
    this.isSpent = result.isSpent;
    return result;
  }
}
