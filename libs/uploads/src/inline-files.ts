import { Injectable } from '@nestjs/common';
import { none } from 'stream-chain/defs.js';
import { Assembler } from 'stream-json/assembler.js';
import { jsonParser, type Token } from 'stream-json/parser.js';
import { invalidArgs, Problem } from '#common';
import { mebibytes } from '#settings';
import { Spool, type SpooledFile } from '#storage';
import { Base64Decoder } from './base64-decoder.ts';

/** What a body may hold beside its inline bytes. */
const MOST_OTHER_CHARS = mebibytes(1);
/** Validation recurses, so a much deeper body would overflow the stack. */
export const DEEPEST_BODY = 32;

const INLINE_FIELD = /^items\.\d+\.(data|dataUrl|data_url)$/;

/** A request's JSON body, with an empty string in each field that held base64. Disposing of it deletes the files. */
export interface ResourcesBody extends AsyncDisposable {
  json: object;
  /** The bytes of each such field, by a path like `items.0.data`. Null where the field is not proper base64. */
  inlineFiles: Map<string, SpooledFile | null>;
}

/** Reads a body of resources as it comes, and writes its base64 to disk, so that no file is held in memory. */
@Injectable()
export class InlineFiles {
  constructor(private readonly spool: Spool) {}

  async receive(text: AsyncIterable<string>): Promise<ResourcesBody> {
    await using spooled = new AsyncDisposableStack();
    const inlineFiles: ResourcesBody['inlineFiles'] = new Map();
    const assembler = new Assembler();
    const tokens = new Tokens(text);
    let otherChars = 0;
    const count = (chars: number) => {
      otherChars += chars;
      if (otherChars > MOST_OTHER_CHARS) throw new Problem('too_large');
    };
    for (let token; (token = await tokens.next());) {
      count('value' in token ? String(token.value).length : 1);
      const path = token.name === 'startString' ? [...assembler.path, assembler.key].join('.') : undefined;
      if (path === undefined) assembler.consume(token);
      else if (INLINE_FIELD.test(path)) {
        const decoder = new Base64Decoder({ isDataUrl: !path.endsWith('.data') });
        const file = spooled.use(await this.spool.write(decoder.decode(tokens.piecesOfString())));
        inlineFiles.set(path, decoder.isValid ? file : null);
        assembler.stringValue('');
      } else {
        let value = '';
        for await (const piece of tokens.piecesOfString()) {
          count(piece.length);
          value += piece;
        }
        assembler.stringValue(value);
      }
    }
    const json = assembler.current;
    if (typeof json !== 'object' || json === null || Array.isArray(json))
      throw invalidArgs('body must be a JSON object');
    const kept = spooled.move();
    return { json, inlineFiles, [Symbol.asyncDispose]: () => kept.disposeAsync() };
  }
}

/** The tokens of a JSON text. They come a batch at a time, because a long string is very many of them. */
class Tokens {
  readonly #text: AsyncIterator<string, unknown>;
  readonly #parse = jsonParser({
    ...{ packStrings: false, streamKeys: false, streamNumbers: false },
    ...{ maxDepth: DEEPEST_BODY, maxPackedLength: MOST_OTHER_CHARS },
  });
  #batch: Token[] = [];
  #index = 0;
  #hasEnded = false;

  constructor(text: AsyncIterable<string>) {
    this.#text = text[Symbol.asyncIterator]();
  }

  async next(): Promise<Token | undefined> {
    return (await this.#fill()) ? this.#batch[this.#index++] : undefined;
  }

  /** Call this after a `startString`. It reads up to the string's end. */
  async *piecesOfString(): AsyncGenerator<string, void> {
    while (await this.#fill()) {
      let piece = '';
      let token;
      while ((token = this.#batch[this.#index++])?.name === 'stringChunk') piece += token.value;
      yield piece;
      if (token) return;
    }
  }

  async #fill(): Promise<boolean> {
    while (this.#index >= this.#batch.length && !this.#hasEnded) {
      const next = await this.#text.next();
      this.#hasEnded = next.done === true;
      this.#batch = this.#tokensOf(next.done ? none : next.value);
      this.#index = 0;
    }
    return this.#index < this.#batch.length;
  }

  #tokensOf(text: string | typeof none): Token[] {
    try {
      // The parser's types leave out that `none` marks the end of the text.
      const tokens = this.#parse(text as string);
      return tokens === none ? [] : tokens.values;
    } catch {
      throw invalidArgs(`body must be a JSON object, at most ${DEEPEST_BODY} levels deep`);
    }
  }
}
