import { Injectable } from '@nestjs/common';
import type { UserFile } from '#files';
import { stillReading, withoutWorker } from '../job-waiter.ts';
import { PictureTexts } from '../pictures/picture-texts.ts';
import { requireReady } from '../ready-file.ts';
import { isWholeInExcerpt } from '../text/text-view.ts';
import { findHits, type Findings, type HitRange, type Source } from './find-hits.ts';
import { IndexedFiles, type IndexedFile, type Patience } from './indexed-files.ts';

/** OCR of one long scan, or of many pictures, must not hold up every search of the chat for long. */
const OCR_PATIENCE_MS = 8000;
/** One search starts OCR of the pictures of so many files at most. The next search goes on with others. */
const MOST_FILES_TO_RECOGNISE = 20;

/** Searches files by their words, and gives the best passages first. */
@Injectable()
export class RankedSearch {
  constructor(
    private readonly indexed: IndexedFiles,
    private readonly pictureTexts: PictureTexts,
  ) {}

  /** A file that cannot be searched, or not yet, is named among the `unsearched`. */
  async inMany<File extends UserFile>(
    files: readonly File[],
    text: string,
    range: HitRange,
    signal: AbortSignal,
  ) {
    const admitted = await this.indexed.admit(files);
    const sources = files.map(async (file) => {
      const indexed =
        admitted.has(file) &&
        (await this.awaitIndex(file, { signal, ms: OCR_PATIENCE_MS }).catch(withoutWorker));
      return { file, indexed: indexed || undefined };
    });
    return this.search(await Promise.all(sources), text, range, signal);
  }

  async inOne<File extends UserFile>(file: File, text: string, range: HitRange, signal: AbortSignal) {
    return this.search([{ file, indexed: await this.awaitIndex(file, { signal }) }], text, range, signal);
  }

  /** Pictures are read only once a search has found no exact match, and waited for only if a word is nowhere else. */
  private async search<File extends UserFile>(
    sources: Source<File>[],
    text: string,
    range: HitRange,
    signal: AbortSignal,
  ): Promise<Findings<File>> {
    const find = async () => findHits(sources, await this.pictureTexts.now(sources), text, range);
    const findings = await find();
    const withUnread = findings.unsearched
      .filter(({ pictures }) => pictures.length > 0)
      .slice(0, MOST_FILES_TO_RECOGNISE);
    if (findings.hasExact || withUnread.length === 0 || range.from > 0) return findings;
    const patience = { signal, ms: findings.hasAllWords ? 0 : OCR_PATIENCE_MS };
    await Promise.all(
      withUnread.map(({ file }) => this.pictureTexts.once(requireReady(file), patience).catch(withoutWorker)),
    );
    return findings.hasAllWords ? findings : find();
  }

  private async awaitIndex(userFile: UserFile, forOcr: Patience): Promise<IndexedFile> {
    const file = requireReady(userFile);
    if (isWholeInExcerpt(file)) return this.indexed.now(file);
    const whole = await this.indexed.onceWhole(file, { signal: forOcr.signal });
    if (!whole) throw stillReading();
    if (whole.view.unreadPages.length === 0) return whole;
    return (await this.indexed.onceRecognised(file, forOcr)) ?? this.indexed.now(file);
  }
}
