import { points, type Size } from '../documents/markdown/decoration.ts';
import { checkBox } from '../documents/markdown/symbol-fonts.ts';
import type { StoredPicture } from '../reader.ts';
import type { Attributes } from './selectors.ts';

const tags = (names: string) => new Set(names.split(' '));
/** Elements whose content is no text of the page. */
export const NOT_TEXT = tags('script style template noscript datalist annotation rp rt xml');
export const EMBEDDED = tags('iframe frame object embed video audio');
export const BLOCKS = tags(
  'address article aside body caption center dd details dialog div dl dt fieldset figcaption figure footer ' +
    'form header hr legend main nav p section summary title',
);
export const SPACED = tags('button label option select textarea');

const PICTURE_DATA = /^\s*data:image\/(?:png|jpe?g|gif|webp|avif|tiff);base64,/i;

/** What a form's field shows. */
export function inputText({ type = 'text', value, checked }: Attributes): string {
  if (type === 'checkbox' || type === 'radio') return checkBox(checked !== undefined);
  return value && type !== 'hidden' && type !== 'password' ? ` ${value} ` : '';
}

export function statedSize({ width, height, style = '' }: Attributes): Size {
  const inStyle = (side: string) => new RegExp(`(?:^|;)\\s*${side}\\s*:([^;]*)`, 'i').exec(style)?.[1];
  return { width: points(inStyle('width') ?? width), height: points(inStyle('height') ?? height) };
}

export function isMarkedDecorative({ role, 'aria-hidden': isHidden }: Attributes): boolean {
  return role === 'presentation' || role === 'none' || isHidden === 'true';
}

/** The picture in a data URL. No other address is ever followed. */
export function pictureInAddress(address: string): StoredPicture | undefined {
  const start = PICTURE_DATA.exec(address)?.[0].length;
  return start ? { bytes: () => Promise.resolve(Buffer.from(address.slice(start), 'base64')) } : undefined;
}
