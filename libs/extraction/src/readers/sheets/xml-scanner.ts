import { decodeXML } from 'entities/decode';
import { ExtractionError } from '../../extraction-error.ts';

/** Names come without their namespace prefix. */
export interface XmlHandler {
  /** `attributes` is the rest of the tag, for `attribute` to read. */
  open(name: string, attributes: string): void;
  close?(name: string): void;
  text?(text: string): void;
  /** May read a whole element of a usual form at once. Gives where it ends, or `start` to have it scanned. */
  shortcut?(xml: string, start: number): number;
}

/** A tag or a run of text is held until it ends. */
const LONGEST_TOKEN = 8 * 1024 * 1024;

const [SPACE, BANG, QUOTE, APOSTROPHE, SLASH, COLON, GREATER, QUESTION] = [32, 33, 34, 39, 47, 58, 62, 63];
const INCOMPLETE = -1;

/**
 * Gives a function that takes XML in pieces of any size. It checks nothing, expands no declared entities, and leaves
 * attributes unread until they are asked for. It stands in place of a library because a sheet has millions of tags:
 * on one of 100,000 rows, saxes takes four times as long, and htmlparser2 over five times.
 */
export function xmlScanner(handler: XmlHandler): (piece: string) => void {
  let held = '';
  return (piece) => {
    const xml = held + piece;
    let position = 0;
    for (let start = xml.indexOf('<'); start >= 0; start = xml.indexOf('<', position)) {
      if (start > position) handler.text?.(decode(xml.slice(position, start)));
      position = handler.shortcut?.(xml, start) ?? start;
      if (position > start) continue;
      const mark = xml.charCodeAt(start + 1);
      const end =
        mark === BANG || mark === QUESTION ? scanOther(xml, start, handler) : scanTag(xml, start, handler);
      position = end === INCOMPLETE ? start : end;
      if (end === INCOMPLETE) break;
    }
    held = xml.slice(position);
    if (held.length > LONGEST_TOKEN) throw new ExtractionError('too_large');
  };
}

/** Gives a function that reads one attribute, whatever its prefix. */
export function attribute(name: string): (attributes: string) => string | undefined {
  const pattern = new RegExp(`[\\s:]${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)')`);
  return (attributes) => {
    const match = pattern.exec(attributes);
    return match ? decode(match[1] ?? match[2] ?? '') : undefined;
  };
}

/** Reads an attribute that XML Schema types as a boolean. */
export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true';
}

/** Reads an attribute that counts something, as a whole number from 1 to `most`. */
export function countOf(saved: string | undefined, most: number): number {
  return saved === undefined ? 1 : Math.max(Math.min(Math.floor(Number(saved)) || 1, most), 1);
}

export function decode(text: string): string {
  return text.includes('&') ? decodeXML(text) : text;
}

function scanTag(xml: string, start: number, handler: XmlHandler): number {
  const closes = xml.charCodeAt(start + 1) === SLASH;
  let nameStart = start + (closes ? 2 : 1);
  let index = nameStart;
  for (; index < xml.length; index++) {
    const code = xml.charCodeAt(index);
    if (code <= SPACE || code === GREATER || code === SLASH) break;
    if (code === COLON) nameStart = index + 1;
  }
  const nameEnd = index;
  for (let quote = 0; index < xml.length; index++) {
    const code = xml.charCodeAt(index);
    if (quote) quote = code === quote ? 0 : quote;
    else if (code === GREATER) break;
    else if (code === QUOTE || code === APOSTROPHE) quote = code;
  }
  if (index >= xml.length) return INCOMPLETE;

  const name = xml.slice(nameStart, nameEnd);
  if (!closes) handler.open(name, xml.slice(nameEnd, index));
  if (closes || xml.charCodeAt(index - 1) === SLASH) handler.close?.(name);
  return index + 1;
}

/** A CDATA section, a comment or a declaration. */
function scanOther(xml: string, start: number, handler: XmlHandler): number {
  const isText = xml.startsWith('<![CDATA[', start);
  const closer = isText ? ']]>' : xml.startsWith('<!--', start) ? '-->' : '>';
  const end = xml.indexOf(closer, start);
  if (end < 0) return INCOMPLETE;
  if (isText) handler.text?.(xml.slice(start + '<![CDATA['.length, end));
  return end + closer.length;
}
