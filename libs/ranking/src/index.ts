export { buildIndex, INDEX_PART_CHARS, type IndexFacts, type IndexPart } from './build-index.ts';
export { hasSomethingToMatch, leansOnEarlierMessage, rankForQuestion, type FileRanking } from './choose.ts';
export { namesPage } from './question-hints.ts';
export { matchLocator, searchPassages } from './search.ts';
export { wordsOf } from './words.ts';
