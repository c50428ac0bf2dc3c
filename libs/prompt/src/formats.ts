import type { Part, Picture, ToolDefinition } from './types.ts';

export const PART_FORMATS = ['openai-chat', 'openai-responses', 'anthropic', 'ai-sdk'] as const;
export type PartFormat = (typeof PART_FORMATS)[number];

const base64 = ({ bytes }: Picture) =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64');
export const dataUrl = (picture: Picture): string => `data:${picture.mimeType};base64,${base64(picture)}`;
const plainText = (text: string) => ({ type: 'text' as const, text });

const SHAPES = {
  'openai-chat': {
    text: plainText,
    picture: (picture: Picture) => ({ type: 'image_url' as const, image_url: { url: dataUrl(picture) } }),
    tool: ({ name, description, inputSchema }: ToolDefinition) => ({
      type: 'function' as const,
      function: { name, description, parameters: inputSchema },
    }),
  },
  'openai-responses': {
    text: (text: string) => ({ type: 'input_text' as const, text }),
    picture: (picture: Picture) => ({
      type: 'input_image' as const,
      image_url: dataUrl(picture),
      detail: 'auto' as const,
    }),
    // Strict mode, the default here, would make every optional argument required.
    tool: ({ name, description, inputSchema }: ToolDefinition) => ({
      type: 'function' as const,
      name,
      description,
      parameters: inputSchema,
      strict: false,
    }),
  },
  anthropic: {
    text: plainText,
    picture: (picture: Picture) => ({
      type: 'image' as const,
      source: { type: 'base64' as const, media_type: picture.mimeType, data: base64(picture) },
    }),
    tool: ({ name, description, inputSchema }: ToolDefinition) => ({
      name,
      description,
      input_schema: inputSchema,
    }),
  },
  'ai-sdk': {
    text: plainText,
    // Tagged data is the one form that both messages and tool results take.
    picture: (picture: Picture) => ({
      type: 'file' as const,
      mediaType: picture.mimeType,
      data: { type: 'data' as const, data: base64(picture) },
    }),
    tool: ({ name, description, inputSchema }: ToolDefinition) => ({
      type: 'function' as const,
      name,
      description,
      inputSchema,
    }),
  },
};

type Shaped<Format extends PartFormat, What extends 'text' | 'picture' | 'tool'> = ReturnType<
  (typeof SHAPES)[Format][What]
>;

/**
 * The content of a user message or of a tool result, as plain JSON. Chat Completions takes only text in a tool
 * result: the `image_url` parts go in a user message after it.
 */
export function formatParts<Format extends PartFormat>(format: Format, parts: readonly Part[]) {
  const shape = SHAPES[format];
  // Anthropic refuses a blank text part, and half a surrogate pair.
  return parts
    .filter((part) => part.type === 'picture' || part.text.trim())
    .map((part) =>
      part.type === 'text' ? shape.text(part.text.toWellFormed()) : shape.picture(part),
    ) as Shaped<Format, 'text' | 'picture'>[];
}

/** A request's `tools`, as plain JSON. */
export function formatTools<Format extends PartFormat>(format: Format, tools: readonly ToolDefinition[]) {
  return tools.map((tool) => SHAPES[format].tool(tool)) as Shaped<Format, 'tool'>[];
}
