import { z } from 'zod';
import type { Attachment } from '#attachments';
import { invalidArgs } from '#common';
import type { Comparisons, Guides, PictureTexts, Pixels, Queries, RankedSearch, WholeText } from '#content';
import type { Part, ToolDefinition } from '#prompt';
import type { ChatFile } from './chat-file.ts';

export interface ToolContext {
  wholeText: WholeText;
  queries: Queries;
  pixels: Pixels;
  pictureTexts: PictureTexts;
  rankedSearch: RankedSearch;
  guides: Guides;
  comparisons: Comparisons;
  /** All of the chat's files, in whatever state, oldest first. */
  allFiles(): Promise<Attachment[]>;
  /** All of the chat's sent files that have content. For an agent, here and below, unsent ones count too. */
  sentFiles(): Promise<Attachment[]>;
  /** Throws unless the file was sent in the model's own chat. */
  sentFile(resourceId: string): Promise<ChatFile>;
  /** How much of a file's content the result may hold. */
  mostChars: number;
  signal: AbortSignal;
}

export interface Tool extends ToolDefinition {
  needsSight: boolean;
  /** Throws a Problem whose `detail` tells the model what to do. */
  run(input: unknown, context: ToolContext): Promise<Part[]>;
}

const target = z.object({ resource_id: z.string().describe('The resource_id on the <file …/> line') });

/** Some models send a cursor back as a number. */
export const cursor = z
  .preprocess(String, z.string().regex(/^\d{0,9}$/, 'must be the cursor that the last result gave'))
  .optional()
  .describe('To go on from an earlier result, the cursor that it gave');

interface Definition<Fields> {
  name: string;
  description: string;
  needsSight?: true;
  fields: Fields;
}

type Input<Fields extends z.ZodRawShape> = z.output<z.ZodObject<Fields>>;

/** A tool's one definition gives its JSON schema, its validation and its work. */
export function defineChatTool<Fields extends z.ZodRawShape>(
  tool: Definition<Fields> & { run(input: Input<Fields>, context: ToolContext): Promise<Part[]> },
): Tool {
  const schema = z.object(tool.fields);
  const inputSchema = z.toJSONSchema(schema);
  delete inputSchema.$schema;
  return {
    name: tool.name,
    description: tool.description,
    inputSchema,
    needsSight: tool.needsSight ?? false,
    run: async (input, context) => tool.run(parse(schema, input), context),
  };
}

/** Defines a tool that is about one file, which its `resource_id` names. */
export function defineTool<Fields extends z.ZodRawShape>(
  tool: Definition<Fields> & {
    run(file: ChatFile, input: Input<Fields>, context: ToolContext): Promise<Part[]>;
  },
): Tool {
  return defineChatTool<z.ZodRawShape>({
    ...tool,
    fields: { ...target.shape, ...tool.fields },
    run: async (input, context) =>
      tool.run(await context.sentFile(String(input.resource_id)), input as Input<Fields>, context),
  });
}

function parse<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  // Models write null for an argument that they leave out.
  const given = Object.entries(input ?? {}).filter(([, value]) => value !== null);
  const result = schema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  throw invalidArgs(
    result.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '),
  );
}
