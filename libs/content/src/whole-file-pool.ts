import { Injectable } from '@nestjs/common';
import type { ParserPool } from '#extraction';
import { Parsers } from './parsers.ts';

export const WHOLE_FILES_AT_ONCE = 2;

/** The parser processes that all the jobs of the `whole-file` queue share. */
@Injectable()
export class WholeFilePool {
  readonly pool: ParserPool;

  constructor(parsers: Parsers) {
    this.pool = parsers.createPool({ size: WHOLE_FILES_AT_ONCE });
  }
}
