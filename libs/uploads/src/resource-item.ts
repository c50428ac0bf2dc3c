import { z } from 'zod';
import { invalidArgs } from '#common';
import type { SpooledFile } from '#storage';
import type { ResourcesBody } from './inline-files.ts';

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

/** `field` is the item's path in the request, such as `items.0`. No error quotes the data. */
export function inlineFileOf(
  item: InlineItem,
  field: string,
  files: ResourcesBody['inlineFiles'],
): SpooledFile {
  const urlName = (['dataUrl', 'data_url'] as const).find((name) => item[name] !== undefined);
  const file = files.get(`${field}.${urlName ?? 'data'}`);
  if (file) return file;
  throw invalidArgs(
    urlName
      ? `${field}.dataUrl must be a data URL in base64`
      : `${field}.data must be base64, or dataUrl be given`,
  );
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
