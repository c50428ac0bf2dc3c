import type { Section } from '#excerpt';
import type { SectionStream } from '../readers/reader.ts';
import { cleanPieces } from './clean-text.ts';

/** A section that is read a little at a time. */
export class SectionCursor implements AsyncDisposable {
  readonly #stream: SectionStream;
  readonly #pieces: AsyncGenerator<string, void>;
  #text = '';
  #complete = false;

  constructor(stream: SectionStream) {
    this.#stream = stream;
    this.#pieces = cleanPieces(stream.pieces);
  }

  /** What has been read so far. */
  get section(): Section {
    const { page, table, moreTables } = this.#stream;
    return {
      page,
      text: this.#text,
      complete: this.#complete,
      ...(table && { table }),
      ...(moreTables && { moreTables }),
    };
  }

  /** Reads until the text is longer than `length`, or ends. */
  async readPast(length: number): Promise<void> {
    while (!this.#complete && this.#text.length <= length) {
      const piece = await this.#pieces.next();
      if (piece.done) this.#complete = true;
      else this.#text += piece.value;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#pieces.return();
  }
}
