import { Injectable } from '@nestjs/common';
import { invalidArgs } from '#common';
import type { Span } from '#excerpt';
import type { UserFile } from '#files';
import { JobWaiter, stillReading } from '../job-waiter.ts';
import { requireReady, type ReadyFile } from '../ready-file.ts';
import { IndexedFiles, type IndexedFile, type Patience } from '../search/indexed-files.ts';
import { mayHoldPictures, noSuchPicture, requirePicture } from './picture-address.ts';
import { marksToRead, MOST_PICTURES_READ } from './picture-marks.ts';
import { PictureTextsRepository } from './picture-texts.repository.ts';

export interface PictureText {
  picture: number;
  text: string;
  /** The passage in which its mark stands. */
  span: Span;
}

export interface ReadPictures {
  /** Of the pictures that have words. */
  texts: PictureText[];
  /** The pictures that OCR has yet to read. */
  unread: number[];
}

/** Gives what OCR read in the pictures inside PDFs and documents. A worker reads them when they are first needed. */
@Injectable()
export class PictureTexts {
  constructor(
    private readonly repository: PictureTextsRepository,
    private readonly indexed: IndexedFiles,
    private readonly waiter: JobWaiter,
  ) {}

  /** What has been read so far in each of the files, in one query. */
  async now(
    sources: readonly { file: UserFile; indexed: IndexedFile | undefined }[],
  ): Promise<ReadPictures[]> {
    const marked = sources.map(({ file, indexed }) => ({
      extractionId: String(file.extractionId),
      marks: [...marksToRead(indexed && mayHoldPictures(file) ? indexed.parts : [])],
    }));
    const stored = await this.repository.of(
      marked.filter(({ marks }) => marks.length > 0).map(({ extractionId }) => extractionId),
    );
    const known = new Map(
      stored.map(({ extractionId, picture, text }) => [`${extractionId} ${picture}`, text]),
    );
    return marked.map(({ extractionId, marks }) => {
      const all = marks.map(([picture, span]) => ({
        picture,
        span,
        text: known.get(`${extractionId} ${picture}`),
      }));
      return {
        texts: all.flatMap(({ text, ...mark }) => (text ? { ...mark, text } : [])),
        unread: all.filter(({ text }) => text === undefined).map(({ picture }) => picture),
      };
    });
  }

  /** Has a worker read the file's pictures, and waits until `isEnough`. Undefined when that takes too long. */
  once(
    file: ReadyFile,
    { signal, ms }: Patience,
    isEnough = ({ unread }: ReadPictures) => unread.length === 0,
  ) {
    const look = async () => {
      const indexed = await this.indexed.whole(file);
      if (!indexed) return 'whole-text';
      const [read] = await this.now([{ file, indexed }]);
      return read && isEnough(read) ? read : 'picture-text';
    };
    return this.waiter.waitFor<ReadPictures>(file, signal, look, ms);
  }

  /** By picture, the texts that a prompt's choice names. */
  async stored(file: UserFile): Promise<Map<number, string>> {
    const stored = await this.repository.of([requireReady(file).extractionId]);
    return new Map(stored.map(({ picture, text }) => [picture, text]));
  }

  /** One picture's text, which is empty if it has no words of its own. */
  async read(userFile: UserFile, picture: number, signal: AbortSignal): Promise<string> {
    const file = requirePicture(userFile, { picture });
    if (!(await this.once(file, { signal }, ({ unread }) => !unread.includes(picture)))) throw stillReading();
    const text = (await this.stored(file)).get(picture);
    if (text !== undefined) return text;
    if (picture <= MOST_PICTURES_READ) throw noSuchPicture();
    throw invalidArgs(`OCR reads only the first ${MOST_PICTURES_READ} pictures of a file. Tell the user.`);
  }
}
