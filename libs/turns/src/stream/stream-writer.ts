import { inBackground, within } from '#common';
import type { Chunk } from './chunks.ts';

/** Chunks are saved and shown in batches, at most this often. */
const BATCH_MS = 50;
/** When PostgreSQL is slower than this, the user gets the chunks anyway, and they are saved with the next ones. */
const SAVE_PATIENCE_MS = 500;

/** Saves a turn's chunks before it shows them, so that a process that dies loses nothing that the user has seen. */
export class StreamWriter {
  readonly chunks: Chunk[] = [];
  /** How many of the chunks are known to be saved. */
  saved = 0;
  private shown = 0;
  private saving: Promise<void> | undefined;
  private flushing: Promise<void> | undefined;
  private readonly closed = Promise.withResolvers<undefined>();

  /** `save` is given some chunks, and how many the stream has up to their end. */
  constructor(
    private readonly save: (chunks: Chunk[], upTo: number) => Promise<void>,
    private readonly show: (chunk: Chunk) => void,
  ) {}

  write(chunk: Chunk): void {
    // A provider's signatures and encrypted reasoning are large, and of no use to a client.
    this.chunks.push('providerMetadata' in chunk ? { ...chunk, providerMetadata: undefined } : chunk);
    this.flushing ??= this.flush();
  }

  /** Resolves once every chunk has been shown. */
  async close(): Promise<void> {
    this.closed.resolve(undefined);
    await this.flushing;
  }

  private async flush(): Promise<void> {
    while (this.shown < this.chunks.length) {
      const upTo = this.chunks.length;
      if (!this.saving) await within(SAVE_PATIENCE_MS, (this.saving = this.saveUpTo(upTo)));
      for (const chunk of this.chunks.slice(this.shown, upTo)) this.show(chunk);
      this.shown = upTo;
      await within(BATCH_MS, this.closed.promise);
    }
    this.flushing = undefined;
  }

  private async saveUpTo(upTo: number): Promise<void> {
    const saving = this.save(this.chunks.slice(this.saved, upTo), upTo).then(() => (this.saved = upTo));
    inBackground("save a turn's stream", saving);
    await Promise.allSettled([saving]);
    this.saving = undefined;
  }
}
