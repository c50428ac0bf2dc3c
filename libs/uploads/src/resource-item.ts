import { z } from 'zod';
import { invalidArgs } from '#common';

export const resourceItemSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('image'),
    name: z.string().nullish(),
    dataUrl: z.string().optional(),
    data_url: z.string().optional(),
    data: z.string().optional(),
  }),
  z.object({
    type: z.literal('resource_link'),
    uri: z.string().max(8192),
    name: z.string().nullish(),
    mimeType: z.string().nullish(),
    size: z.int().nonnegative().nullish(),
  }),
]);

export type ResourceItem = z.output<typeof resourceItemSchema>;
export type InlineItem = Extract<ResourceItem, { type: 'image' }>;
export type LinkItem = Extract<ResourceItem, { type: 'resource_link' }>;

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
  if (!url) throw invalidArgs(`${field}.uri must be an absolute URI`);
  if (url.protocol === 'data:')
    throw invalidArgs(`${field}.uri must not be a data URI: send it as an image item`);
  return Object.assign(url, { username: '', password: '', search: '', hash: '' });
}
