/* eslint-disable no-control-regex -- control characters are this file's subject */
const TERMINAL_CODE = /\x1b\[[\d;?]{0,32}[A-Za-z]/g;
const SEPARATOR = /[\v\f\x1c-\x1f\x85]/g;
const CONTROL = /[\0-\x08\x0e-\x1b\x7f-\x9f]/g;
const NEEDS_CLEANING = /[\0-\x08\v-\x1f\x7f-\x9f]/;

/** An ending whose meaning depends on what follows: half of a CRLF, a surrogate pair or a terminal code. */
const OPEN_ENDING = /(?:[\r\ud800-\udbff]|\x1b(?:\[[\d;?]{0,32})?)$/;
const LONGEST_OPEN_ENDING = 34;

/** Makes text safe to store and show: well-formed, with LF line ends, and no controls but tab and LF. */
export function cleanText(text: string): string {
  const wellFormed = text.toWellFormed();
  if (!NEEDS_CLEANING.test(wellFormed)) return wellFormed;
  return wellFormed
    .replace(/\r\n?/g, '\n')
    .replace(TERMINAL_CODE, '')
    .replace(SEPARATOR, ' ')
    .replace(CONTROL, '');
}

/** Cleans a text that comes in pieces, with the same result wherever it was split. No piece is empty. */
export async function* cleanPieces(
  pieces: Iterable<string> | AsyncIterable<string>,
): AsyncGenerator<string, void> {
  let held = '';
  for await (const piece of pieces) {
    const text = held + piece;
    held = OPEN_ENDING.exec(text.slice(-LONGEST_OPEN_ENDING))?.[0] ?? '';
    const clean = cleanText(text.slice(0, text.length - held.length));
    if (clean) yield clean;
  }
  const rest = cleanText(held);
  if (rest) yield rest;
}
