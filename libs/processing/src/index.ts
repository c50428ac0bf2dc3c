export { lastingFailure } from './failure.ts';
export { ProcessingModule } from './processing.module.ts';
export { Reconciler } from './reconciler.ts';
export { RowProcessor } from './row-processor.ts';
export { WHOLE_FILES_AT_ONCE, WholeFileReader } from './whole-file-reader.ts';
