import type { Chunk } from '../results.ts';
import type { Limits } from '../source.ts';

/** What a task can use in the parser process. */
export interface TaskContext {
  limits: Limits;
  /** Whether the pool left a core idle when the task began. */
  hasSpareCore: boolean;
  reportProgress(done: number, total: number): void;
  /** Resolves once the caller has dealt with the chunks. */
  sendChunks(chunks: Chunk[]): Promise<void>;
}
