import { createReadStream } from 'node:fs';
import iconv from 'iconv-lite';
import type { Source } from './source.ts';

/** The characters of a plain-text file, piece by piece, without its byte order mark. */
export async function* decodeText(source: Source): AsyncGenerator<string, void> {
  const decoder = iconv.getDecoder(source.encoding ?? 'utf-8');
  for await (const bytes of createReadStream(source.path) as AsyncIterable<Buffer>) {
    yield decoder.write(bytes);
  }
  yield decoder.end() ?? '';
}
