import { Injectable } from '@nestjs/common';
import { Metrics, Publisher } from '#common';
import { FilesRepository } from '#files';
import { buildIndex } from '#ranking';
import { ExtractionsRepository } from '../extractions/extractions.repository.ts';
import { TextChunksRepository } from '../text/text-chunks.repository.ts';
import { headingsIn, MOST_HEADINGS, type StoredHeading } from './headings.ts';
import { inIndexBatches } from './index-parts.ts';
import { TextIndexesRepository } from './text-indexes.repository.ts';

/** Indexes a file's stored text layer. Pages that OCR reads come later, a few at a time, so each API indexes those itself. */
@Injectable()
export class TextIndexer {
  constructor(
    private readonly files: FilesRepository,
    private readonly extractions: ExtractionsRepository,
    private readonly chunks: TextChunksRepository,
    private readonly indexes: TextIndexesRepository,
    private readonly publisher: Publisher,
    private readonly metrics: Metrics,
  ) {}

  async index(extractionId: string): Promise<void> {
    const file = await this.files.withExtraction(extractionId);
    if (!file || (await this.indexes.find(extractionId))) return;
    const [view, structure] = await Promise.all([
      this.chunks.view(extractionId),
      this.extractions.structure(extractionId),
    ]);
    if (!view) return;
    using _timing = this.metrics.stage('index', String(file.format));
    const pixelPages = new Set<number | null>(file.knownPixelPages);
    const headings: StoredHeading[][] = [];
    let number = 0;
    for await (const passages of inIndexBatches(
      view,
      view.chunks.filter(({ page }) => !pixelPages.has(page)),
    )) {
      const { parts, words } = buildIndex([passages]);
      for (const facts of parts) await this.indexes.addPart(extractionId, number++, facts, words);
      headings.push(
        passages.flatMap((passage) => headingsIn(passage, file, structure?.headings)).slice(0, MOST_HEADINGS),
      );
    }
    // A scan's bookmarks point at pages that have no text yet.
    const ofScans = structure?.headings
      .filter(({ page }) => pixelPages.has(page))
      .map((item) => ({ ...item, skip: 0 }));
    await this.indexes.finish(extractionId, {
      pageLabels: structure?.pageLabels ?? [],
      headings: [...headings.flat(), ...(ofScans ?? [])]
        .sort((a, b) => (a.page ?? 0) - (b.page ?? 0))
        .slice(0, MOST_HEADINGS),
    });
    this.publisher.nudge(extractionId);
  }
}
