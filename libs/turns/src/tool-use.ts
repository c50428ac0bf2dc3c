import { jsonSchema, tool, type ToolSet } from 'ai';
import type { ToolCall } from '#conversations';
import { encodedBytes, formatParts, type Part, type Prompt, type ToolDefinition } from '#prompt';
import { mebibytes } from '#settings';
import { toolError, toolsFor, type Toolbox, type ToolResult, type ToolScope } from '#tools';
import type { PreparedPrompt } from './prompts.ts';

const MOST_CALLS = 50;
/** For a result's descriptor, fence and notes, and for turning down the call after it. */
const LABEL_CHARS = 1000;
const LEAST_USEFUL_CHARS = 200;

/** The tool calls of one turn, held within what its prompt has left of the limits on text and pictures. */
export class ToolUse {
  readonly calls: ToolCall[] = [];
  /** The text of all calls and results so far. */
  chars = 0;
  isRunning = false;
  /** Whether a call has been turned down for lack of room. */
  isSpent = false;
  private readonly mostChars: number;
  private readonly pictures: Prompt['pictures'];
  private readonly results = new WeakMap<object, Part[]>();

  constructor(
    private readonly toolbox: Toolbox,
    private readonly scope: ToolScope,
    { toolRoom, prompt }: PreparedPrompt,
  ) {
    this.mostChars = toolRoom;
    this.pictures = { ...prompt.pictures };
  }

  toolSet(): ToolSet {
    return Object.fromEntries(
      toolsFor(this.scope.settings.model).map((definition) => [definition.name, this.sdkTool(definition)]),
    );
  }

  /** What `execute` gives is streamed to the user, so the file's content reaches the model beside it. */
  private sdkTool({ name, description, inputSchema }: ToolDefinition) {
    return tool({
      description,
      inputSchema: jsonSchema(inputSchema),
      execute: async (input) => {
        this.isRunning = true;
        const { parts, isError } = await this.run(name, input).finally(() => (this.isRunning = false));
        this.calls.push({ name, input, isError });
        this.chars += JSON.stringify(input).length;
        for (const part of parts) if (part.type === 'text') this.chars += part.text.length;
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

  private async run(name: string, input: unknown): Promise<ToolResult> {
    const room = this.mostChars - this.chars - LABEL_CHARS;
    this.isSpent = room < LEAST_USEFUL_CHARS || this.calls.length >= MOST_CALLS;
    if (this.isSpent)
      return toolError(
        'This turn has no room for more results. Answer now, and say what you could not check.',
      );
    const result = await this.toolbox.run(name, input, this.scope, room);
    return result.parts.every((part) => this.admit(part))
      ? result
      : toolError('This turn has no room for more pictures. Tell the user to ask for it in a new message.');
  }

  private admit(part: Part): boolean {
    if (part.type === 'text') return true;
    const { maxPictures, maxRequestMb } = this.scope.settings.limits;
    const count = this.pictures.count + 1;
    const bytes = this.pictures.encodedBytes + encodedBytes(part);
    if (count > maxPictures || bytes > mebibytes(maxRequestMb)) return false;
    Object.assign(this.pictures, { count, encodedBytes: bytes });
    return true;
  }
}
