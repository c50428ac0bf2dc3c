import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { InjectSettings, Metrics, Problem } from '#common';
import { ParserPool, type PoolOptions, type Source } from '#extraction';
import type { FileDescription } from '#files';
import { mebibytes, type Settings } from '#settings';
import { LocalCopies } from '#storage';

/** Brings stored files and parser processes together, under the limits of the settings. */
@Injectable()
export class Parsers implements OnApplicationShutdown {
  /** How long one parser task may take. */
  readonly deadlineMs: number;
  private readonly pools: ParserPool[] = [];

  constructor(
    private readonly copies: LocalCopies,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
  ) {
    this.deadlineMs = settings.PROCESSING_DEADLINE_S * 1000;
  }

  /** Each kind of work has its own pool, so that none waits for another's. */
  createPool(
    options: Pick<PoolOptions, 'size'> & Partial<Pick<PoolOptions, 'warm' | 'background'>>,
  ): ParserPool {
    const { PARSER_MEMORY_MB, MAX_MEGAPIXELS, MAX_UNZIPPED_MB } = this.settings;
    const pool = new ParserPool({
      warm: false,
      background: false,
      ...options,
      memoryMb: PARSER_MEMORY_MB,
      limits: { megapixels: MAX_MEGAPIXELS, unzippedBytes: mebibytes(MAX_UNZIPPED_MB) },
      onRestart: (reason) => this.metrics.parserRestarts.inc({ reason }),
    });
    this.pools.push(pool);
    return pool;
  }

  /** A local copy of the original, checked against its hash. Only read it, and dispose of it when done. */
  async open(
    { objectId, format, encoding }: Pick<FileDescription, 'objectId' | 'format' | 'encoding'>,
    signal?: AbortSignal,
  ): Promise<{ source: Source } & AsyncDisposable> {
    if (objectId === null || format === null) throw new Problem('resource_missing');
    using _timing = this.metrics.stage('fetch', format);
    const copy = await this.copies.ofOriginal(objectId, signal);
    return { ...copy, source: { path: copy.path, format, encoding, contentId: objectId } };
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.pools.map((pool) => pool.close()));
  }
}
