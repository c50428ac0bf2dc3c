// What a question says about where its answer is, beyond its words.

const PAGE =
  /(?:\b(?:pages?|slides?|pp?\.|seiten?|folie|p[aá]gina)\s*\(?|第)(\d{1,5})(?:\s*(?:-|–|to|bis)\s*(\d{1,5}))?((?:\s*(?:,|and|&)\s*\d{1,5}\b)*)/gi;
const FIRST_PAGE = /\b(?:the cover\b|(?:cover|first|title|front) (?:page|slide))/i;
const LAST_PAGE = /\b(?:(?:last|final) (?:page|slide)|back cover)/i;
const MOST_PAGES_IN_RANGE = 30;

const QUANTITY =
  /\d{2}|%|\b(?:how (?:much|many)|ratio|percent\w*|total|amount|rate|average|sum|wie ?viel\w*|combien|cu[aá]nt\w+)\b|多少/i;
const VISUAL =
  /\b(?:fig(?:ure)?s?|\w*charts?|graph(?:ic)?s?|diagram\w*|plots?|pictures?|images?|photo\w*|illustrat\w+|drawings?|maps?|screenshots?|icons?|logos?|symbols?|signatures?|colou?r\w*|red|green|blue|yellow|purple|axis|arrows?|bars|curves?|depict\w*|abbildung\w*|bild\w*|gr[aá]fi\w+|graphique|figura)\b|[图図圖]|グラフ|그림/i;

export function asksForQuantity(question: string): boolean {
  return QUANTITY.test(question);
}

export function asksAboutPicture(question: string): boolean {
  return VISUAL.test(question);
}

export function namesPage(question: string): boolean {
  return question.search(PAGE) >= 0;
}

/** The positions of the pages that a question names. "Page 9" is both the page that says 9 and the ninth. */
export function pagesNamedIn(question: string, pages: number, pageLabels: readonly string[]): number[] {
  const numbers = [...question.matchAll(PAGE)].flatMap(([, first, last = first, further = '']) => {
    const length = Math.min(Math.max(1, Number(last) - Number(first) + 1), MOST_PAGES_IN_RANGE);
    return [
      ...Array.from({ length }, (_, at) => Number(first) + at),
      ...(further.match(/\d+/g) ?? []).map(Number),
    ];
  });
  const positions = [
    ...numbers.flatMap((number) => [pageLabels.indexOf(String(number)) + 1, number]),
    FIRST_PAGE.test(question) ? 1 : 0,
    LAST_PAGE.test(question) ? pages : 0,
  ];
  return [...new Set(positions)].filter((page) => page >= 1 && page <= pages);
}
