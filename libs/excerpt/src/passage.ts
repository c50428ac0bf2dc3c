/**
 * A stretch of a file's text. It is counted from the start of its page, so it stays the same when OCR
 * fills in an earlier page.
 */
export interface Span {
  /** The number of its page, slide or sheet. Null in a file without pages. */
  page: number | null;
  /** How many characters of the page come before it. */
  skip: number;
  chars: number;
}

/** A span with its text. */
export interface Passage extends Omit<Span, 'chars'> {
  text: string;
}
