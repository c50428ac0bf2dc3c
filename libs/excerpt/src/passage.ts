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

/** A span's text, and whether it reaches the end of its page and of the file. */
export interface LoadedPassage extends Passage {
  endsPage: boolean;
  endsFile: boolean;
}

/** A page as a picture, or a `[Picture N]` of a document that has no pages to draw. */
export type PictureAddress = { page: number; picture?: undefined } | { picture: number; page?: undefined };
