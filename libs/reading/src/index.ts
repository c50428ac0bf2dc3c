export { Addresses, VARIANTS, type Download, type VariantChoice } from './addresses.ts';
export { LONGEST_PHRASE } from './find-phrase.ts';
export { Pixels } from './pixels.ts';
export { LONGEST_SQL, Queries } from './queries.ts';
export { ReadingModule } from './reading.module.ts';
export { WholeText } from './whole-text.ts';
