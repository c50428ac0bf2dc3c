import type { Span } from '../geometry.ts';
import { isNumeric, isWide } from '../prose.ts';

/** A bullet, which in a symbol font may be a private-use character, or the sign of a footnote. */
const SIGN = /^(?:[•◦▪■□●○‣·–—➢►▶✓❖♦§¶†‡*o>\-\ufffd\ue000-\uf8ff]{1,3})$/u;
/** `3.`, `(a)`, `iv)`, `[Smi87]` or `4.2`. */
const NUMBERING =
  /^(?:[([]?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)\]]|\[\S{1,10}\]|(?:\d{1,2}|[a-z])(?:\.\d{1,2})+\.?)$/i;
/** A bare number or letter may also be a cell, so it counts only before a long line. */
const BARE_NUMBERING = /^(?:\d{1,3}|[a-z])$/;
const CAPTION =
  /^(?:(?:table|tab\.|tabelle|tableau|tabla|figure|fig\.|abbildung|chart|exhibit|box) ?[A-Z]{0,2}[-.]?\d[\w.–-]*:?|(?:sources?|notes?|quelle):)(?: |$)/i;

/** Whether a line is an item of a list, a footnote, a numbered heading or a caption, with a gap after its label. */
export function isLabelledText([label, text, ...more]: Span[]): boolean {
  if (!label || !text || more.length > 0 || isNumeric(text)) return false;
  if (SIGN.test(label.text) || NUMBERING.test(label.text) || isCaption(label)) return true;
  return BARE_NUMBERING.test(label.text) && (isWide(text) || label.size < text.size);
}

export function isCaption({ text }: Span): boolean {
  return CAPTION.test(text);
}
