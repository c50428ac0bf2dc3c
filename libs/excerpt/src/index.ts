export { characterBoundary, cutText } from './cut-text.ts';
export { excerptText, isTruncated, type Excerpt, type Section, type Unit } from './excerpt.ts';
export { findQuote, type TextRange } from './find-quote.ts';
export { fitExcerpt } from './fit-excerpt.ts';
export { shareEvenly } from './share-evenly.ts';
export type { Guide, OutlineItem } from './guide.ts';
export type { LoadedPassage, Passage, PictureAddress, Span } from './passage.ts';
