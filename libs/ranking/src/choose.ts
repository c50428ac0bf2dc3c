import type { Span } from '#excerpt';
import type { IndexPart } from './build-index.ts';
import { chooseFigures, type FigureChoice } from './choose-figures.ts';
import { inTurnIfLarge } from './large-work.ts';
import { countInFiles, scorerFor, type Match } from './match-passages.ts';
import { parseQuestion, questionPart } from './query.ts';
import { asksForQuantity, pagesNamedIn } from './question-hints.ts';

/**
 * What else speaks for a passage, where 1 is the best match of words in its file. The values were fitted on
 * real questions about reports, papers and manuals, and rounded.
 */
const WEIGHTS = {
  /** An answer runs on to the next page, and a table follows the text that introduces it. */
  neighbour: 0.12,
  /** These two count only where the question asks for a quantity. */
  citedTable: 0.45,
  repeatedNumbers: 0.22,
  /** Files tend to put what matters most first. */
  early: 0.1,
  /** Taken off for each doubling of length, as a long page uses the room of two short ones. */
  length: 0.14,
  named: 1,
  namedPage: 3,
};
/** A passage that is shorter than this gains nothing more by it. */
const SHORT_PASSAGE_CHARS = 800;

interface SearchableFile {
  parts: readonly IndexPart[];
  pages: number | null;
  pageLabels: readonly string[];
}

interface RankedPassage extends Span {
  /** About how many characters into the passage the match is best. */
  focus: number;
}

export interface FileRanking {
  /** The passages that may answer the question, best first. Empty if nothing in the file matches. */
  passages: RankedPassage[];
  /** From 0 to 1: how well the file matches, compared with the best of the files. */
  match: number;
  figures: FigureChoice[];
}

/** False for a message such as "Thanks" or "Summarise this", for which no index has to be loaded. */
export function hasSomethingToMatch(message: string): boolean {
  const { terms, phrases } = parseQuestion(message);
  return terms.length + phrases.length > 0;
}

/** "And in 2019?" has numbers but no subject, which is then that of the message before it. */
export function leansOnEarlierMessage(message: string): boolean {
  const { terms } = parseQuestion(message);
  return terms.length > 0 && terms.every(({ words }) => /^(?:\d.*|fy|q)$/.test(words.join('')));
}

/** Ranks the passages and figures of each file for a user's message. */
export function rankForQuestion(files: readonly SearchableFile[], message: string): Promise<FileRanking[]> {
  return inTurnIfLarge(
    files.flatMap(({ parts }) => parts),
    () => rank(files, message),
  );
}

async function rank(files: readonly SearchableFile[], message: string): Promise<FileRanking[]> {
  const question = questionPart(message);
  const { query, counts } = await countInFiles(
    files.map(({ parts }) => parts),
    parseQuestion(message),
  );
  // A word that is on every page of one file tells the files apart, but not that file's pages.
  const amongFiles = scorerFor(query, counts.flat());
  const overall = counts.map((own) => own.flatMap(amongFiles));
  const bestOverall = bestScore(overall.flat());

  return files.map((file, at) => {
    const own = counts[at] ?? [];
    const compared = overall[at] ?? [];
    const matches = files.length > 1 ? own.flatMap(scorerFor(query, own)) : compared;
    const namedPages = pagesNamedIn(question, file.pages ?? 0, file.pageLabels);
    const isNamed = ({ isNamed, passage }: Match) => isNamed || namedPages.includes(passage.page ?? 0);
    const shares = compared.map((match) => (isNamed(match) ? 1 : match.score / bestOverall));
    const hasMatch = compared.some((match) => match.isDistinct || match.phrases.length > 0 || isNamed(match));
    const ranked = hasMatch ? bestFirst(matches, namedPages, asksForQuantity(question)) : [];
    return {
      passages: ranked.map(({ match: { passage, focus } }) => {
        const { page, skip, chars } = passage;
        return { page, skip, chars, focus };
      }),
      match: hasMatch ? shares.reduce((a, b) => Math.max(a, b), 0) : 0,
      figures: chooseFigures(matches, { question, namedPages, hasTerms: query.terms.length > 0 }),
    };
  });
}

function bestScore(matches: Match[]): number {
  return matches.reduce((best, { score }) => Math.max(best, score), 0) || 1;
}

function bestFirst(matches: Match[], namedPages: number[], wantsQuantity: boolean) {
  const best = bestScore(matches);
  const words = matches.map(({ score, isNamed, passage }) => {
    const named = namedPages.includes(passage.page ?? 0) ? WEIGHTS.namedPage : 0;
    return score / best + named + (isNamed ? WEIGHTS.named : 0);
  });
  return matches
    .flatMap((match, index) => {
      const { chars, citedTable, repeatedNumbers } = match.passage;
      const evidence =
        (words[index] ?? 0) +
        WEIGHTS.neighbour * ((words[index - 1] ?? 0) + (words[index + 1] ?? 0)) +
        (wantsQuantity ? WEIGHTS.citedTable * citedTable : 0);
      if (evidence === 0) return [];
      const worth =
        evidence +
        (wantsQuantity ? WEIGHTS.repeatedNumbers * repeatedNumbers : 0) -
        (WEIGHTS.early * index) / matches.length -
        WEIGHTS.length * Math.log2(Math.max(chars, SHORT_PASSAGE_CHARS));
      // However long the best match is, it must not lose its place to many short ones.
      return { match, worth: match.score === best ? worth + WEIGHTS.named : worth };
    })
    .sort((a, b) => b.worth - a.worth);
}
