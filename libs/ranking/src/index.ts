export { buildIndexPart, INDEX_PART_CHARS, type IndexPart } from './build-index.ts';
export { rankForQuestion, type FileRanking, type SearchableFile } from './choose.ts';
export { matchLocator, searchPassages, type SearchHit } from './search.ts';
