export { detect } from './detection/detect.ts';
export { isKnownEncoding } from './detection/encoding-label.ts';
export { ExtractionError, type ExtractionErrorCode } from './extraction-error.ts';
export { ACCEPTED_TYPES, READER_VERSION, type AcceptedType } from './formats.ts';
export { ParserPool, type PoolOptions } from './pool/parser-pool.ts';
export type { RunOptions } from './pool/parser-process.ts';
export type { TaskInput, TaskName, TaskOutput } from './pool/tasks.ts';
export type { Cell, Chunk, Detection, Extraction, Picture, Pictures, QueryResult } from './results.ts';
export type { Format, Kind, Limits, Source } from './source.ts';
