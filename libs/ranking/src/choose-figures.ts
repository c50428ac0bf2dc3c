import type { Match } from './match-passages.ts';
import { asksAboutPicture } from './question-hints.ts';

/** Each picture costs as much as a page or two of text, so few go unless the question is about one. */
const MOST_FIGURES = { named: 4, asked: 8, unasked: 5 };
/** A figure that nobody asked for goes only if its page matches this well, compared with the file's best. */
const LEAST_UNASKED_MATCH = 0.35;
/** A figure often stands a page before or after the text that discusses it. */
const NEIGHBOUR_WEIGHT = 0.2;

/** A passage with pictures, or a page that the question names. */
export interface FigureChoice {
  page: number | null;
  pictures: number[];
  /** Whether the question points at it or speaks of pictures, and does not merely share words with its page. */
  isAskedFor: boolean;
}

interface Asked {
  question: string;
  namedPages: number[];
  hasTerms: boolean;
}

/** The figures that may answer a question, best first. */
export function chooseFigures(matches: Match[], { question, namedPages, hasTerms }: Asked): FigureChoice[] {
  const isVisual = asksAboutPicture(question);
  const best = matches.reduce((most, { score }) => Math.max(most, score), 0) || 1;
  const scoreAt = (at: number) => (matches[at]?.score ?? 0) / best + (matches[at]?.isNamed ? 1 : 0);
  const scored = matches
    .map(({ passage: { page, pictures }, isNamed }, at) => {
      const score = scoreAt(at) + NEIGHBOUR_WEIGHT * Math.max(scoreAt(at - 1), scoreAt(at + 1));
      const hasFigure = pictures !== undefined;
      return {
        page,
        pictures: pictures ?? [],
        hasFigure,
        isNamed: isNamed && (isVisual || hasFigure),
        score,
      };
    })
    .filter(({ hasFigure, isNamed }) => hasFigure || isNamed)
    .sort((a, b) => b.score - a.score);

  const onNamedPages = namedPages.flatMap((page) => {
    const own = matches.filter(({ passage }) => passage.page === page);
    const pictures = own.flatMap(({ passage }) => passage.pictures ?? []);
    return isVisual || pictures.length > 0 || own.length === 0 ? { page, pictures } : [];
  });
  const named = [...onNamedPages, ...scored.filter(({ isNamed }) => isNamed)];
  const others = scored.filter(({ page, isNamed }) => !isNamed && !namedPages.includes(page ?? 0));
  // The words of a chart are often only in its pixels, so a short file shows all that it has.
  const showsAll = isVisual || (hasTerms && matches.length <= MOST_FIGURES.unasked);
  const most = MOST_FIGURES[named.length > 0 ? 'named' : isVisual ? 'asked' : 'unasked'];
  const matching = others.filter(({ score }) => showsAll || score >= LEAST_UNASKED_MATCH);
  return [...named, ...matching.slice(0, Math.max(0, most - named.length))].map(({ page, pictures }, at) => ({
    page,
    pictures,
    isAskedFor: isVisual || at < named.length,
  }));
}
