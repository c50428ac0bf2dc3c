import { Injectable } from '@nestjs/common';
import { Publisher } from '#common';
import { cutText } from '#excerpt';
import { FilesRepository } from '#files';
import { wordsOf } from '#ranking';
import { ExtractionsRepository } from '../extractions/extractions.repository.ts';
import { FileFailure } from '../failure.ts';
import { Parsers } from '../parsers.ts';
import { TextIndexesRepository } from '../search/text-indexes.repository.ts';
import { OCR_TURN_MS, PageReader } from '../text/page-reader.ts';
import { TextChunksRepository } from '../text/text-chunks.repository.ts';
import { marksToRead } from './picture-marks.ts';
import { PictureTextsRepository } from './picture-texts.repository.ts';

/** About two dense pages. */
const MOST_PICTURE_CHARS = 8000;
/** A drawn chart's labels are in the text layer already, and OCR would only add its own mistakes. */
const LEAST_SHARE_OF_NEW_WORDS = 0.3;

/** The job that reads the pictures inside a PDF or a document by OCR. The file has been indexed before it runs. */
@Injectable()
export class PictureTextReader {
  constructor(
    private readonly files: FilesRepository,
    private readonly extractions: ExtractionsRepository,
    private readonly chunks: TextChunksRepository,
    private readonly indexes: TextIndexesRepository,
    private readonly texts: PictureTextsRepository,
    private readonly parsers: Parsers,
    private readonly pageReader: PageReader,
    private readonly publisher: Publisher,
  ) {}

  /** Reads pictures for one turn, and says whether it got through all of them. */
  async recognise(extractionId: string): Promise<boolean> {
    const file = await this.files.withExtraction(extractionId);
    const view = file && (await this.chunks.view(extractionId));
    if (!file || !view) return true;
    const marks = marksToRead(await this.indexes.facts(extractionId));
    for (const { picture } of await this.texts.of([extractionId])) marks.delete(picture);
    const figures = (await this.extractions.structure(extractionId))?.figures ?? [];

    await using original = await this.parsers.open(file);
    const turnEndsAt = Date.now() + OCR_TURN_MS;
    let left = marks.size;
    for (const [picture, span] of marks) {
      if (Date.now() > turnEndsAt && left < marks.size) break;
      const figure = figures.find((candidate) => candidate.picture === picture);
      const read = figure ? await this.pageReader.recognisePicture(original.source, figure) : '';
      // A busy machine is no verdict on the picture, so it stays unread.
      if (read === undefined) continue;
      const [around] = figure?.box ? await view.passages([span]) : [];
      const text = addsWords(read, around?.text ?? '') ? cutText(read, MOST_PICTURE_CHARS, 'lines') : '';
      await this.texts.add(extractionId, picture, text);
      this.publisher.nudge(extractionId);
      left--;
    }
    if (left > 0 && left === marks.size) throw new FileFailure('timeout');
    return left === 0;
  }
}

function addsWords(read: string, around: string): boolean {
  const known = new Set(wordsOf(around));
  const words = wordsOf(read);
  return words.filter((word) => !known.has(word)).length > words.length * LEAST_SHARE_OF_NEW_WORDS;
}
