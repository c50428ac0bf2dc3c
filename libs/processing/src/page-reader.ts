import { availableParallelism } from 'node:os';
import { Injectable } from '@nestjs/common';
import { InjectSettings, storable, type Settings } from '#common';
import { pageSection, type ParserPool, type Source } from '#extraction';
import { Metrics } from '#metrics';
import { ModelRegistry } from '#models';
import { Parsing } from '#parsing';
import { lastingFailure } from './failure.ts';

/** Turns a page that has no text layer into a labelled section of text. It is slow, so its parsers give way. */
@Injectable()
export class PageReader {
  private readonly parsers: ParserPool;

  constructor(
    private readonly parsing: Parsing,
    private readonly models: ModelRegistry,
    private readonly metrics: Metrics,
    @InjectSettings() private readonly settings: Settings,
  ) {
    const size = Math.min(4, Math.ceil(availableParallelism() / 2));
    this.parsers = parsing.createPool({ size, background: true });
  }

  /** Null for a page that OCR cannot read. One bad page does not cost the others. */
  async recognise(source: Source, page: number, signal?: AbortSignal): Promise<string | null> {
    using _timing = this.metrics.stage('ocr', source.format);
    const input = { source, page, languages: this.settings.OCR_LANGUAGES };
    try {
      const text = await this.parsers.run('ocrPage', input, { timeoutMs: this.parsing.deadlineMs, signal });
      return text === null ? null : pageSection(page, text, 'ocr');
    } catch (error) {
      if (lastingFailure(error)) return null;
      throw error;
    }
  }

  async describe(source: Source, page: number, signal: AbortSignal): Promise<string> {
    using _timing = this.metrics.stage('describe', source.format);
    const timeoutMs = this.parsing.deadlineMs;
    const { model } = await this.parsers.run('renderPage', { source, page }, { timeoutMs, signal });
    return pageSection(page, storable(await this.models.describe(model, signal)), 'description');
  }
}
