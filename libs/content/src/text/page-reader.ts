import { availableParallelism } from 'node:os';
import { Injectable } from '@nestjs/common';
import { InjectSettings, Metrics, storable } from '#common';
import { pageSection, type Figure, type ParserPool, type Source } from '#extraction';
import { ModelRegistry } from '#models';
import type { Settings } from '#settings';
import { lastingFailure } from '../failure.ts';
import { Parsers } from '../parsers.ts';

const PAGES_AT_ONCE = Math.min(4, availableParallelism());

/** How long one file is worked on before the next one in the slow queue gets a turn. */
export const OCR_TURN_MS = 10_000;

interface RecognisedPage {
  page: number;
  /** Null where OCR cannot read it. */
  text: string | null;
}

/** Fails only once all have ended, as they read a local copy that is then deleted. */
export async function allEnded<Result>(work: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** Turns a page that has no text layer into a labelled section of text. It is slow, so its parsers give way. */
@Injectable()
export class PageReader {
  private readonly pool: ParserPool;

  constructor(
    private readonly parsers: Parsers,
    private readonly models: ModelRegistry,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
  ) {
    this.pool = parsers.createPool({ size: PAGES_AT_ONCE, background: true });
  }

  /**
   * Reads the pages by OCR, as many at a time as there are parsers. Nothing is running when it yields. A page that
   * runs out of time is left out, since a busy machine is no verdict on it.
   */
  async *recognise(source: Source, pages: number[], signal?: AbortSignal): AsyncGenerator<RecognisedPage[]> {
    for (let from = 0; from < pages.length; from += PAGES_AT_ONCE) {
      const batch = pages.slice(from, from + PAGES_AT_ONCE);
      yield (await allEnded(batch.map((page) => this.recogniseOne(source, page, signal)))).flat();
    }
  }

  private get ocrSettings() {
    const { OCR_LANGUAGES: languages, TESSERACT_PATH: path, PARSER_MEMORY_MB: memoryMb } = this.settings;
    return { languages, tesseract: path ? { path, memoryMb } : undefined };
  }

  /** One bad page does not cost the others. */
  private async recogniseOne(source: Source, page: number, signal?: AbortSignal): Promise<RecognisedPage[]> {
    using _timing = this.metrics.stage('ocr', source.format);
    const input = { source, page, ...this.ocrSettings };
    try {
      const text = await this.pool.run('ocrPage', input, { timeoutMs: this.parsers.deadlineMs, signal });
      return [{ page, text: text === null ? null : pageSection(page, text, 'ocr') }];
    } catch (error) {
      const failure = lastingFailure(error);
      if (!failure) throw error;
      return failure === 'timeout' ? [] : [{ page, text: null }];
    }
  }

  /** Empty where OCR finds no text in the figure, or cannot open it. Undefined where it runs out of time. */
  async recognisePicture(source: Source, figure: Figure): Promise<string | undefined> {
    using _timing = this.metrics.stage('ocr', source.format);
    const input = { source, figure, ...this.ocrSettings };
    try {
      return (await this.pool.run('ocrPicture', input, { timeoutMs: this.parsers.deadlineMs })) ?? '';
    } catch (error) {
      const failure = lastingFailure(error);
      if (!failure) throw error;
      return failure === 'timeout' ? undefined : '';
    }
  }

  async describe(source: Source, page: number, signal: AbortSignal): Promise<string> {
    using _timing = this.metrics.stage('describe', source.format);
    const timeoutMs = this.parsers.deadlineMs;
    const { model } = await this.pool.run('renderPage', { source, page }, { timeoutMs, signal });
    return pageSection(page, storable(await this.models.describe(model, signal)), 'description');
  }
}
