import { Injectable } from '@nestjs/common';
import type { TakenRow } from '#attachments';
import { Database, InjectSettings } from '#common';
import { fitExcerpt, isTruncated } from '#excerpt';
import { unreadPageSection, type Source } from '#extraction';
import { ModelRegistry } from '#models';
import { Parsing } from '#parsing';
import type { Settings } from '#settings';
import { Readings, TextChunks, type Reading } from '#texts';
import { Extractor } from './extractor.ts';
import { FileFailure, lastingFailure } from './failure.ts';
import { allEnded, PageReader } from './page-reader.ts';
import type { ReportProgress } from './progress.ts';

/** The text of each page that was tried; null where it could not be read. */
type PageTexts = Map<number, string | null>;

interface Work {
  source: Source;
  pages: number[];
  signal: AbortSignal;
  onProgress: ReportProgress;
}

/** Gives a model that does not see some text in place of pixels: a description, or else OCR. */
@Injectable()
export class StandIns {
  constructor(
    private readonly database: Database,
    private readonly parsing: Parsing,
    private readonly extractor: Extractor,
    private readonly pageReader: PageReader,
    private readonly readings: Readings,
    private readonly chunks: TextChunks,
    private readonly models: ModelRegistry,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  /** A file that has text of its own is still ready when this fails: its other pages are then named as unread. */
  async read(row: TakenRow, plain: Reading, onProgress: ReportProgress): Promise<Reading> {
    const signal = AbortSignal.timeout(this.parsing.deadlineMs);
    try {
      return await this.readPages(row, plain, signal, onProgress);
    } catch (error) {
      const failure = signal.aborted ? 'timeout' : lastingFailure(error);
      if (!failure) throw error;
      if (plain.textChars > 0) return plain;
      throw new FileFailure(failure);
    }
  }

  private async readPages(row: TakenRow, plain: Reading, signal: AbortSignal, onProgress: ReportProgress) {
    const { canDescribe } = this.models;
    // OCR would pass off a photo's few words as the whole picture.
    if (!canDescribe && row.kind === 'image') throw new FileFailure('no_vision_model');
    const recipe = canDescribe ? null : `${this.extractor.recipe(row)}:ocr:${this.settings.OCR_LANGUAGES}`;
    const known = recipe && (await this.readings.find(row.objectId, recipe));
    if (known) return known;

    await using file = await this.parsing.open(row);
    const work = { source: file.source, pages: plain.pixelPages, signal, onProgress };
    const texts = await (canDescribe ? this.describe(work) : this.recognise(work));
    if (![...texts.values()].some(Boolean)) throw new FileFailure('no_vision_model');
    return await this.keep(row, recipe, plain, texts);
  }

  private async describe({ source, pages, signal, onProgress }: Work): Promise<PageTexts> {
    const chosen = pages.slice(0, this.settings.MAX_SCAN_PAGES);
    const texts: PageTexts = new Map();
    const described = chosen.map(async (page) => {
      texts.set(page, await this.pageReader.describe(source, page, signal));
      onProgress(texts.size, chosen.length);
    });
    await allEnded(described);
    return texts;
  }

  /** Stops at the budget, or at half the deadline. The rest is read when it is asked for. */
  private async recognise({ source, pages, signal, onProgress }: Work): Promise<PageTexts> {
    const stopAt = Date.now() + this.parsing.deadlineMs / 2;
    const texts: PageTexts = new Map();
    let chars = 0;
    for await (const read of this.pageReader.recognise(source, pages, signal)) {
      for (const { page, text } of read) {
        texts.set(page, text);
        chars += text?.length ?? 0;
      }
      onProgress(texts.size, pages.length);
      if (chars >= this.settings.HISTORY_CHARS || Date.now() > stopAt) break;
    }
    return texts;
  }

  /** The pages go into the whole text too, so that the excerpt stays made of its ranges. */
  private async keep({ objectId }: TakenRow, recipe: string | null, plain: Reading, texts: PageTexts) {
    const added = [...texts].map(([page, text]) => ({
      page,
      text: text ?? unreadPageSection(page),
      complete: true,
    }));
    const layer = await this.readings.excerpt(plain.id);
    const sections = [...layer.sections, ...added].sort((a, b) => Number(a.page) - Number(b.page));
    const excerpt = fitExcerpt({ ...layer, sections }, this.settings.HISTORY_CHARS);
    const standInPages = plain.pixelPages.filter(
      (page) => texts.get(page) && excerpt.sections.some((s) => s.page === page),
    );
    const truncated = isTruncated(excerpt) || texts.size < plain.pixelPages.length;
    return this.database.transaction(async (tx) => {
      const reading = await this.readings.keep(
        { ...plain, objectId, recipe, excerpt, standInPages, truncated },
        tx,
      );
      const chunks = added.map(({ page, text }) => ({ page, text, seq: 0, illegible: !texts.get(page) }));
      await this.chunks.add(reading.id, chunks, tx);
      return reading;
    });
  }
}
