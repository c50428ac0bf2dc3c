import { Injectable } from '@nestjs/common';
import { Database, InjectSettings } from '#common';
import { fitExcerpt, isTruncated } from '#excerpt';
import { unreadPageSection, type Source } from '#extraction';
import type { TakenFile } from '#files';
import { ModelRegistry } from '#models';
import type { Settings } from '#settings';
import { FileFailure, lastingFailure } from '../failure.ts';
import { Parsers } from '../parsers.ts';
import type { ReportProgress } from '../progress.ts';
import { allEnded, PageReader } from '../text/page-reader.ts';
import { TextChunksRepository } from '../text/text-chunks.repository.ts';
import { ExtractionsRepository, type StoredExtraction } from './extractions.repository.ts';
import { Extractor } from './extractor.ts';

/** The text of each page that was tried, or null where it could not be read. */
type PageTexts = Map<number, string | null>;

type FileToTranscribe = Pick<TakenFile, 'objectId' | 'kind' | 'format' | 'encoding' | 'encodingGuessed'>;

interface Work {
  source: Source;
  pages: number[];
  signal: AbortSignal;
  onProgress: ReportProgress;
}

/** Gives a model that cannot see a transcript of a file's pixels: another model's description, or else OCR. */
@Injectable()
export class Transcriber {
  constructor(
    private readonly database: Database,
    private readonly parsers: Parsers,
    private readonly extractor: Extractor,
    private readonly pageReader: PageReader,
    private readonly extractions: ExtractionsRepository,
    private readonly chunks: TextChunksRepository,
    private readonly models: ModelRegistry,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  /** A file that has text of its own is still ready when this fails: its other pages are then named as unread. */
  async read(
    file: FileToTranscribe,
    plain: StoredExtraction,
    onProgress: ReportProgress,
  ): Promise<StoredExtraction> {
    const signal = AbortSignal.timeout(this.parsers.deadlineMs);
    try {
      return await this.readPages(file, plain, signal, onProgress);
    } catch (error) {
      const failure = signal.aborted ? 'timeout' : lastingFailure(error);
      if (!failure) throw error;
      if (plain.textChars > 0) return plain;
      throw new FileFailure(failure);
    }
  }

  private async readPages(
    file: FileToTranscribe,
    plain: StoredExtraction,
    signal: AbortSignal,
    onProgress: ReportProgress,
  ) {
    const { canDescribe } = this.models;
    // OCR would pass off a photo's few words as the whole picture.
    if (!canDescribe && file.kind === 'image') throw new FileFailure('no_vision_model');
    const recipe = canDescribe ? null : `${this.extractor.recipe(file)}:ocr:${this.settings.OCR_LANGUAGES}`;
    const known = recipe && (await this.extractions.find(file.objectId, recipe));
    if (known) return known;

    await using original = await this.parsers.open(file);
    const work = { source: original.source, pages: plain.pixelPages, signal, onProgress };
    const texts = await (canDescribe ? this.describe(work) : this.recognise(work));
    const transcripts = [...texts.values()].join('');
    const ranOutOfTime =
      !canDescribe && texts.size < work.pages.length && transcripts.length < this.settings.HISTORY_CHARS;
    if (!transcripts) throw new FileFailure(ranOutOfTime ? 'timeout' : 'no_vision_model');
    // Another try may get further, so this one is not kept for the next file with these bytes.
    return await this.keep(file, ranOutOfTime ? null : recipe, plain, texts);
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
    const stopAt = Date.now() + this.parsers.deadlineMs / 2;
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

  /** The pages go into the whole text too, so that every stretch of the excerpt is also found there. */
  private async keep(
    { objectId }: FileToTranscribe,
    recipe: string | null,
    plain: StoredExtraction,
    texts: PageTexts,
  ) {
    const added = [...texts].map(([page, text]) => ({
      page,
      text: text ?? unreadPageSection(page),
      complete: true,
    }));
    const layer = await this.extractions.excerpt(plain.id);
    const sections = [...layer.sections, ...added].sort((a, b) => Number(a.page) - Number(b.page));
    const excerpt = fitExcerpt({ ...layer, sections }, this.settings.HISTORY_CHARS);
    const transcribedPages = plain.pixelPages.filter(
      (page) => texts.get(page) && excerpt.sections.some((section) => section.page === page),
    );
    const truncated = isTruncated(excerpt) || texts.size < plain.pixelPages.length;
    return this.database.transaction(async (tx) => {
      const extraction = await this.extractions.keep(
        { ...plain, objectId, recipe, excerpt, transcribedPages, truncated },
        tx,
      );
      const chunks = added.map(({ page, text }) => ({ page, text, seq: 0, illegible: !texts.get(page) }));
      await this.chunks.add(extraction.id, chunks, tx);
      return extraction;
    });
  }
}
