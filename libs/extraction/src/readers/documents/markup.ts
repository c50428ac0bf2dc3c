// Small edits to a document's XML. They go by the prefixes that office suites write, and leave other XML alone.
import { decodeXML } from 'entities/decode';

/** Matches each element of these names, with its content as group 2. They must not nest in themselves. */
export function elements(names: string): RegExp {
  return new RegExp(`<(${names})(?:\\s[^<>]*)?(?<!/)>([^]*?)(?:</\\1>|$)`, 'g');
}

export function attributeOf(element: string, name: string): string | undefined {
  return new RegExp(`\\s${name}="([^"]*)"`).exec(element)?.[1];
}

const PARAGRAPH_TAG = /<\/?(?:w:p|text:[ph])(?:\s[^<>]*)?(?<!\/)>/;
const SPACING = /<\/(?:w:p|a:p|text:p|text:h)>|<(?:w:p?tab|w:br|text:tab|text:s|text:line-break)\b[^<>]*>/g;
const UNSEEN = elements(
  'w:instrText|w:delText|w:moveFrom|mc:Fallback|wp:positionH|wp:positionV|wp14:\\w+|svg:desc',
);

/** The text of some XML on one line, still escaped. */
export function flatText(xml: string): string {
  return xml
    .replace(UNSEEN, '')
    .replace(SPACING, ' ')
    .replace(/<[^<>]*>/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

export function commentText(author: string | undefined, xml: string): string {
  return ` (Comment${author ? ` by ${author}` : ''}: ${flatText(xml)})`;
}

/** Replaces each match of `mark` by text at the end of its paragraph, where it interrupts no sentence. */
export function moveToParagraphEnd(xml: string, mark: RegExp, write: (mark: string) => string): string {
  if (xml.search(mark) < 0) return xml;
  // Notes and text boxes put paragraphs inside paragraphs.
  const outer: string[] = [];
  let waiting = '';
  return xml.replace(new RegExp(`${PARAGRAPH_TAG.source}|${mark.source}`, 'g'), (found) => {
    if (found.startsWith('</')) {
      const ending = waiting + found;
      waiting = outer.pop() ?? '';
      return ending;
    }
    if (found.search(PARAGRAPH_TAG) === 0) {
      outer.push(waiting);
      waiting = '';
      return found;
    }
    waiting += write(found);
    return '';
  });
}

/** Puts each different page header before the body and each footer after it. Bare page numbers say nothing. */
export async function* withMargins(
  body: Iterable<string> | AsyncIterable<string>,
  headers: string[],
  footers: string[],
): AsyncGenerator<string> {
  const lines = (label: string, parts: string[]) =>
    [...new Set(parts.map((xml) => decodeXML(flatText(xml))))]
      .filter((text) => !/^[\s\p{P}]*\d{0,4}[\s\p{P}]*$/u.test(text))
      .map((text) => `${label}: ${text}\n`);
  yield* lines('Header', headers).map((line) => `${line}\n`);
  yield* body;
  yield* lines('Footer', footers).map((line) => `\n${line}`);
}
