export { Readings, type Reading, type ReadingFacts } from './readings.ts';
export { TextChunks, type ChunkEntry, type ChunkIndex } from './text-chunks.ts';
export { TextsModule } from './texts.module.ts';
