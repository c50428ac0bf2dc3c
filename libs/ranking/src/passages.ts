import { characterBoundary, type Passage } from '#excerpt';

/** A page is the unit that people cite and that tables fill, so it stays whole unless it is longer than this. */
const LONGEST_WHOLE_PAGE = 12_000;
/** Other text is split into passages of about half a printed page. */
const LONGEST_PASSAGE = 2500;
const SHORTEST_PASSAGE = 600;
/** Where a passage may end, from best to worst: before a slide, a heading, a paragraph, a line, a sentence or a word. */
const BREAKS = [/\n(?=\[Slide \d)/g, /\n(?=#{1,6} )/g, /\n\n/g, /\n/g, /[.!?] |。/g, /\s/g];

/** Splits a page, a sheet or a part of a text. The passages hold all of it, in order. */
export function splitIntoPassages({ page, skip, text }: Passage): Passage[] {
  if (page !== null && text.length <= LONGEST_WHOLE_PAGE) return text ? [{ page, skip, text }] : [];
  const passages: Passage[] = [];
  for (let start = 0; start < text.length;) {
    const end = start + firstPassageLength(text.slice(start, start + LONGEST_PASSAGE + 1));
    passages.push({ page, skip: skip + start, text: text.slice(start, end) });
    start = end;
  }
  return passages;
}

function firstPassageLength(text: string): number {
  if (text.length <= LONGEST_PASSAGE) return text.length;
  for (const pattern of BREAKS) {
    const last = [...text.slice(SHORTEST_PASSAGE, LONGEST_PASSAGE).matchAll(pattern)].at(-1);
    if (last) return SHORTEST_PASSAGE + last.index + last[0].length;
  }
  return characterBoundary(text, LONGEST_PASSAGE);
}
