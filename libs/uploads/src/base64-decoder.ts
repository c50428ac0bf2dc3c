const DATA_URL_HEADER = /^data:[^,]{0,256};base64,/i;
const LONGEST_HEADER = 300;

/** Decodes base64, or a data URL, that comes in pieces. `Buffer.from` alone would skip whatever is not base64. */
export class Base64Decoder {
  /** Known once all of the text has been decoded. */
  isValid = true;
  #awaitsHeader: boolean;

  constructor({ isDataUrl }: { isDataUrl: boolean }) {
    this.#awaitsHeader = isDataUrl;
  }

  /** Reads the pieces to their end, even after a fault. */
  async *decode(pieces: AsyncIterable<string>): AsyncGenerator<Buffer, void> {
    let text = '';
    for await (const piece of pieces) {
      if (!this.isValid) continue;
      text += piece;
      if (this.#awaitsHeader && text.length < LONGEST_HEADER) continue;
      text = this.#withoutHeader(text).replace(/\s+/g, '');
      // The last characters wait, because padding is allowed only at the very end.
      const whole = Math.max(0, text.length - (text.length % 4) - 4);
      yield this.#bytesOf(text.slice(0, whole));
      text = text.slice(whole);
    }
    yield this.#bytesOf(
      this.#withoutHeader(text)
        .replace(/\s+/g, '')
        .replace(/={1,2}$/, ''),
    );
  }

  #withoutHeader(text: string): string {
    if (!this.#awaitsHeader) return text;
    this.#awaitsHeader = false;
    this.isValid &&= DATA_URL_HEADER.test(text);
    return text.replace(DATA_URL_HEADER, '');
  }

  #bytesOf(digits: string): Buffer {
    this.isValid &&= !/[^\w+/-]/.test(digits) && digits.length % 4 !== 1;
    return Buffer.from(this.isValid ? digits : '', 'base64');
  }
}
