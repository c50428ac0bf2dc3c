import type { Chunk } from '../results.ts';

/** `[Page 3]`, `[Page 3, read by OCR]` or `[Slide 3, hidden]`. */
const PAGE_LABEL = /^\[(?:Page|Slide) (\d+)(?:, ([^\]]*))?\]$/;

export interface TextLine {
  text: string;
  /** Where it starts in the file's whole text. */
  offset: number;
}

export interface TextPage {
  /** Null in a file without pages. */
  page: number | null;
  /** Whether its text was read from pixels, by OCR or by a model. */
  isTranscribed: boolean;
  /** Without the page's label. */
  lines: TextLine[];
}

/** Splits a file's whole text into its pages or slides, and those into lines. A chunk may end anywhere. */
export function splitPages(chunks: Chunk[]): TextPage[] {
  const sections: Chunk[] = [];
  for (const { page, text } of chunks) {
    const last = sections.at(-1);
    if (last?.page === page) last.text += text;
    else sections.push({ page, text });
  }

  const pages: TextPage[] = [];
  let start = 0;
  for (const section of sections) {
    let current: TextPage = { page: section.page, isTranscribed: false, lines: [] };
    pages.push(current);
    let offset = start;
    for (const text of section.text.split('\n')) {
      const [, number, origin] = (text.startsWith('[') && PAGE_LABEL.exec(text)) || [];
      // Text that only looks like a label stays text: a page has one label, and slides are numbered in order.
      const isLabel =
        section.page === null
          ? Number(number) === (current.page ?? 0) + 1
          : number !== undefined && offset === start;
      if (isLabel) {
        current = {
          page: section.page ?? Number(number),
          isTranscribed: /OCR|model/.test(origin ?? ''),
          lines: [],
        };
        pages.push(current);
      } else current.lines.push({ text, offset });
      offset += text.length + 1;
    }
    start += section.text.length;
  }
  return pages.filter(({ lines }) => lines.length > 0);
}

/** A line as it is compared between pages: a running head differs only in its page number and spacing. */
export function withoutPageNumbers(line: string): string {
  return line
    .replace(/(?<![\d.,/-])\d{1,3}(?![\d.,-]*\d)(?:\/\d{1,3}\b)?|(?<![\d.,/-])\d{1,3}\/\d{1,3}$/g, '#')
    .replace(/\s+/g, ' ')
    .trim();
}
