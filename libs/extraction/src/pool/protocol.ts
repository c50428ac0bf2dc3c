import type { ExtractionErrorCode } from '../extraction-error.ts';
import type { Chunk } from '../results.ts';
import type { Limits } from '../source.ts';
import type { ErrorTrace } from './error-trace.ts';
import type { TaskName } from './tasks.ts';

/** Passed to a parser process as its last argument. */
export interface ParserSettings {
  parentPid: number;
  warm: boolean;
  memoryMb: number;
  limits: Limits;
}

export interface TaskRequest {
  task: TaskName;
  input: unknown;
  hasSpareCore: boolean;
}

export type ParentMessage = ({ type: 'run' } & TaskRequest) | { type: 'continue' };

export type Outcome =
  | { type: 'done'; output: unknown }
  | { type: 'failed'; code: ExtractionErrorCode; advice?: string }
  /** Our own code or the machine failed, which says nothing about the file. */
  | { type: 'threw'; trace: ErrorTrace };

/** How much more memory a process holds after a task than it did at its start. */
export type Growth = 'little' | 'some' | 'too_much';

export type ParserMessage =
  | { type: 'ready' }
  | { type: 'started' }
  | { type: 'progress'; done: number; total: number }
  | { type: 'chunks'; chunks: Chunk[] }
  | (Outcome & { growth: Growth });

/** The watchdog ends its process with this signal, which tells the parent why. */
export const OUT_OF_MEMORY_SIGNAL = 'SIGUSR2';
