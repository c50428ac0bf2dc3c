import { Injectable } from '@nestjs/common';
import { PictureTexts, requireReady, withoutWorker, type IndexedFile, type Patience } from '#content';
import type { ChosenPictureText } from '#prompt';
import { buildIndex, rankForQuestion } from '#ranking';
import type { ChatFile } from '#tools';

/** A send waits for OCR only if its files have so few unread pictures that it may be done in time. */
const MOST_PICTURES_AWAITED = 4;
/** One send starts OCR of the pictures of so many files at most. */
const MOST_FILES_TO_RECOGNISE = 20;

type RankedPictureText = ChosenPictureText & { matches: boolean };

/** Chooses, for a model that cannot see, among the texts that OCR read in the pictures inside files. */
@Injectable()
export class PictureTextChooser {
  constructor(private readonly pictureTexts: PictureTexts) {}

  /** For each file, the texts that match the message and then the others. OCR of unread pictures is started. */
  async choose(
    sources: { file: ChatFile; indexed: IndexedFile }[],
    message: string,
    patience: Patience,
  ): Promise<RankedPictureText[][]> {
    const files = sources.map(({ file, indexed }) => ({ file: file.attachment, indexed }));
    let read = await this.pictureTexts.now(files);
    const unread = read.flatMap((pictures) => pictures.unread).length;
    if (unread > 0) {
      const wait = unread <= MOST_PICTURES_AWAITED ? patience : { ...patience, ms: 0 };
      const lacking = files.filter((_, at) => read[at]?.unread.length).slice(0, MOST_FILES_TO_RECOGNISE);
      await Promise.all(
        lacking.map(({ file }) => this.pictureTexts.once(requireReady(file), wait).catch(withoutWorker)),
      );
      read = await this.pictureTexts.now(files);
    }

    const all = read.flatMap(({ texts }) => texts);
    if (all.length === 0) return [];
    const { parts } = buildIndex(all.map(({ text }) => [{ page: null, skip: 0, text }]));
    const rankings = await rankForQuestion(
      parts.map((part) => ({ parts: [part], pages: null, pageLabels: [] })),
      message,
    );
    const matchOf = new Map(all.map((text, at) => [text, rankings[at]?.match ?? 0]));
    return read.map(({ texts }) =>
      texts
        .toSorted((a, b) => Number(matchOf.get(b)) - Number(matchOf.get(a)))
        .map((one) => ({
          picture: one.picture,
          chars: one.text.length,
          matches: Number(matchOf.get(one)) > 0,
        })),
    );
  }
}
