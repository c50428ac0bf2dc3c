import { z } from 'zod';
import { invalidArgs } from '#common';

export const resourceItemSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('image'),
    name: z.string().nullish().describe('Its file name'),
    dataUrl: z.string().optional().describe('The bytes, as a data URL in base64'),
    data_url: z.string().optional().describe('The same as `dataUrl`'),
    data: z.string().optional().describe('The bytes in base64, as ACP and MCP send them'),
    mimeType: z.string().nullish().describe('Ignored: the type is told from the bytes'),
    sizeBytes: z.number().nullish().describe('Ignored: the bytes are counted'),
  }),
  z.object({
    type: z.literal('resource_link'),
    uri: z
      .string()
      .max(8192)
      .describe('A `file://` URI under LOCAL_LINK_ROOTS is copied. Any other is never fetched'),
    name: z.string().nullish().describe('Its file name'),
    mimeType: z.string().nullish().describe('Its type, kept for a link without bytes'),
    size: z.int().nonnegative().nullish().describe('Its size in bytes, kept for a link without bytes'),
  }),
  z.object({
    type: z.literal('attachment'),
    id: z.string().describe("A ready file in any of the user's chats. Nothing is copied or read again"),
  }),
]);

type ResourceItem = z.output<typeof resourceItemSchema>;
export type InlineItem = Extract<ResourceItem, { type: 'image' }>;
export type LinkItem = Extract<ResourceItem, { type: 'resource_link' }>;

export function parseItems(items: unknown[]): ResourceItem[] {
  const parsed = z.array(resourceItemSchema).safeParse(items);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw invalidArgs(`items.${String(issue?.path.join('.'))}: ${String(issue?.message)}`);
}

/** `field` is the item's place in the request. No error quotes the data. */
export function inlineBytes(item: InlineItem, field: string): Buffer {
  const dataUrl = item.dataUrl ?? item.data_url;
  if (dataUrl === undefined)
    return decodeBase64(item.data, `${field}.data must be base64, or dataUrl be given`);
  const header = /^data:[^,]{0,256};base64,/i.exec(dataUrl)?.[0];
  return decodeBase64(
    header && dataUrl.slice(header.length),
    `${field}.dataUrl must be a data URL in base64`,
  );
}

function decodeBase64(text: string | undefined, complaint: string): Buffer {
  // Buffer.from would skip whatever is not base64, and give other bytes than were meant.
  const digits = text?.replace(/\s+/g, '').replace(/={1,2}$/, '');
  if (digits === undefined || /[^\w+/-]/.test(digits) || digits.length % 4 === 1)
    throw invalidArgs(complaint);
  return Buffer.from(digits, 'base64');
}

/** A remote address without what may be secret in it. */
export function publicAddress(uri: string, field: string): URL {
  const url = URL.parse(uri);
  // A scheme of one letter is a Windows drive, and the rest a local path.
  if (!url || /^\w:$/.test(url.protocol)) throw invalidArgs(`${field}.uri must be an absolute URI`);
  if (url.protocol === 'data:')
    throw invalidArgs(`${field}.uri must not be a data URI: send it as an image item`);
  return Object.assign(url, { username: '', password: '', search: '', hash: '' });
}
