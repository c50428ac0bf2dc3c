import { escapeAttribute } from 'entities';
import { Parser } from 'htmlparser2';
import type { MailAttachment } from './mail.ts';

/** Logos and icons are shown no larger than this. A pasted table or screenshot nearly always is. */
const DECORATION = { longSide: 320, area: 40_000 };
/** A banner under a signature is larger, and is told by its name or its alternative text. */
const DECORATIVE_NAME = /\b(?:logo|signature|banner)\b/i;
const NAMED_DECORATION_HEIGHT = 200;

interface ShownPicture {
  start: number;
  end: number;
  attributes: Record<string, string>;
}

/**
 * Sorts the attachments that an HTML body shows into pictures and decoration. A picture stays an attachment, and the
 * body names it where it stands. Decoration is taken out of both.
 */
export async function withoutDecoration(html: string, attachments: MailAttachment[]) {
  const byAddress = new Map(attachments.map((it) => [`cid:${it.contentId ?? it.name}`.toLowerCase(), it]));
  const [decoration, content] = [new Set<MailAttachment>(), new Set<MailAttachment>()];
  let [written, copiedTo] = ['', 0];
  for (const { start, end, attributes } of picturesIn(html)) {
    const attachment = byAddress.get((attributes.src ?? '').toLowerCase().replaceAll('%40', '@'));
    if (!attachment) continue;
    const isDecorative = await isDecoration(attachment, attributes);
    (isDecorative ? decoration : content).add(attachment);
    const alt = [attributes.alt, `attached as ${attachment.name}`].filter(Boolean).join(', ');
    written +=
      html.slice(copiedTo, start) + (isDecorative ? '' : `<img src="cid:" alt="${escapeAttribute(alt)}">`);
    copiedTo = end;
  }
  return {
    html: written + html.slice(copiedTo),
    attachments: attachments.filter((it) => content.has(it) || !decoration.has(it)),
  };
}

function picturesIn(html: string): ShownPicture[] {
  const pictures: ShownPicture[] = [];
  const parser: Parser = new Parser({
    onopentag(name, attributes) {
      if (name === 'img') pictures.push({ start: parser.startIndex, end: parser.endIndex + 1, attributes });
    },
  });
  parser.end(html);
  return pictures;
}

async function isDecoration(
  { name, bytes }: MailAttachment,
  attributes: Record<string, string>,
): Promise<boolean> {
  const { default: sharp } = await import('sharp');
  const stored = await Promise.try(() => sharp(bytes).metadata()).catch(() => null);
  if (!stored) return false;
  // A logo is often stored at twice its size, for sharp screens. A photo shown as a thumbnail is far larger.
  const scale = Math.max(0.5, Math.min(1, Number(attributes.width) / stored.width || 1));
  const [width, height] = [stored.width * scale, stored.height * scale];
  if (DECORATIVE_NAME.test(`${name} ${attributes.alt ?? ''}`.replaceAll('_', ' ')))
    return height <= NAMED_DECORATION_HEIGHT;
  return Math.max(width, height) <= DECORATION.longSide && width * height <= DECORATION.area;
}
