import type { ZipArchive } from '../../../zip-archive.ts';
import { parseRange } from '../addresses.ts';
import { runsContent } from '../struck-text.ts';
import type { Overlay } from '../workbook.ts';
import { attribute } from '../xml-scanner.ts';
import { scanXml } from '../xml-text.ts';
import { RichText, unescapeText } from './rich-text.ts';

/** The plain comments of a sheet, which Excel now calls notes. */
export async function readComments(chunks: AsyncIterable<Buffer>): Promise<Overlay[]> {
  const comments: Overlay[] = [];
  const authors: string[] = [];
  const richText = new RichText();
  let inAuthor = false;
  let commentTag = '';
  await scanXml(chunks, {
    open(name, attributes) {
      inAuthor = name === 'author';
      if (inAuthor) authors.push('');
      else if (name === 'comment') commentTag = attributes;
      else richText.open(name, attributes);
    },
    text(text) {
      if (inAuthor) authors.push(`${authors.pop() ?? ''}${text}`);
      else richText.text(text);
    },
    close(name) {
      inAuthor = false;
      richText.close(name);
      if (name !== 'comment') return;
      const saved = richText.take();
      const text = typeof saved === 'string' ? saved : runsContent(saved).text;
      comments.push(commentAt(commentTag, text, authors[Number(attribute('authorId')(commentTag))]));
    },
  });
  return comments;
}

/** A comment and each reply to it come as one overlay each. */
export async function readThreadedComments(zip: ZipArchive, part: string, peoplePart: string | undefined) {
  const people = new Map<string | undefined, string | undefined>();
  await scanXml(peoplePart ? zip.stream(peoplePart) : [], {
    open(name, attributes) {
      if (name === 'person') people.set(attribute('id')(attributes), attribute('displayName')(attributes));
    },
  });

  const comments: Overlay[] = [];
  let inText = false;
  await scanXml(zip.stream(part), {
    open(name, attributes) {
      inText = name === 'text';
      if (name !== 'threadedComment') return;
      comments.push(commentAt(attributes, '', people.get(attribute('personId')(attributes))));
    },
    text(text) {
      const comment = comments.at(-1);
      if (inText && comment) comment.text += unescapeText(text);
    },
    close: () => void (inText = false),
  });
  return comments;
}

function commentAt(attributes: string, text: string, author: string | undefined): Overlay {
  const { top = 0, left = 0 } = parseRange(attribute('ref')(attributes)) ?? {};
  return { kind: 'comment', row: top, column: left, text, author };
}
