import { z } from 'zod';
import { invalidArgs } from '#common';
import type { Pixels, Queries, WholeText } from '#content';
import type { Part, ToolDefinition } from '#prompt';
import type { ChatFile } from './chat-file.ts';

export interface ToolContext {
  wholeText: WholeText;
  queries: Queries;
  pixels: Pixels;
  /** Throws unless the file was sent in the model's own chat. */
  sentFile(resourceId: string): Promise<ChatFile>;
  /** How much of a file's content the result may hold. */
  room: number;
  signal: AbortSignal;
}

export interface Tool extends ToolDefinition {
  needsSight: boolean;
  /** Throws a Problem whose `detail` tells the model what to do. */
  run(input: unknown, context: ToolContext): Promise<Part[]>;
}

const target = z.object({ resource_id: z.string().describe('The resource_id on the <file …/> line') });

/** A tool's one definition gives its JSON schema, its validation and its work. Every tool is about one file. */
export function defineTool<Fields extends z.ZodRawShape>(tool: {
  name: string;
  description: string;
  needsSight?: true;
  fields: Fields;
  run(file: ChatFile, input: z.output<z.ZodObject<Fields>>, context: ToolContext): Promise<Part[]>;
}): Tool {
  const inputSchema = z.toJSONSchema(target.extend(tool.fields));
  delete inputSchema.$schema;
  return {
    name: tool.name,
    description: tool.description,
    inputSchema,
    needsSight: tool.needsSight ?? false,
    async run(input, context) {
      const file = await context.sentFile(parse(target, input).resource_id);
      return tool.run(file, parse(z.object(tool.fields), input), context);
    },
  };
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
