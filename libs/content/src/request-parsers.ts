import { Injectable } from '@nestjs/common';
import { FairSlots, Problem } from '#common';
import { ExtractionError, type ParserPool } from '#extraction';
import { Parsers } from './parsers.ts';
import { parserProblem } from './ready-file.ts';

/** One user can keep two busy, which leaves one for whoever comes next. */
const POOL_SIZE = 3;
const LONGEST_WAIT_MS = 20_000;

/** The API's parser processes, for the work that a request waits for: queries, page pictures and the like. */
@Injectable()
export class RequestParsers {
  private readonly pool: ParserPool;
  private readonly slots = new FairSlots(POOL_SIZE);

  constructor(parsers: Parsers) {
    this.pool = parsers.createPool({ size: POOL_SIZE });
  }

  /**
   * Runs `work` when it is this user's turn. Open the file inside it, so that waiting requests hold no copies.
   * A parser's error that `work` lets through becomes the Problem that the caller is told.
   */
  async use<Result>(
    userId: string,
    signal: AbortSignal | undefined,
    work: (pool: ParserPool) => Promise<Result>,
  ): Promise<Result> {
    const patience = AbortSignal.timeout(LONGEST_WAIT_MS);
    using _slot = await this.slots
      .take(userId, signal ? AbortSignal.any([signal, patience]) : patience)
      .catch(() => {
        signal?.throwIfAborted();
        throw new Problem('rate_limited', {
          detail: 'Too many queries and pictures are waiting. Try again in a moment.',
          retryAfterSeconds: 5,
        });
      });
    try {
      return await work(this.pool);
    } catch (error) {
      throw error instanceof ExtractionError ? parserProblem(error.code, error) : error;
    }
  }
}
