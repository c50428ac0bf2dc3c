import iconv from 'iconv-lite';
import { xmlScanner, type XmlHandler } from './xml-scanner.ts';

/** Small pieces keep the work done past a budget small. */
const PIECE_BYTES = 32 * 1024;

/** The characters of an XML part, which is UTF-8 or UTF-16. */
export async function* xmlText(chunks: Iterable<Buffer> | AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  for await (const chunk of chunks) {
    const wide = chunk[0] === 0xfe || chunk[0] === 0 ? 'utf-16be' : 'utf-16le';
    decoder ??= iconv.getDecoder(chunk.subarray(0, 4).includes(0) ? wide : 'utf-8');
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      yield decoder.write(chunk.subarray(start, start + PIECE_BYTES));
    }
  }
}

/** Passes a whole XML part to a handler. */
export async function scanXml(chunks: Iterable<Buffer> | AsyncIterable<Buffer>, handler: XmlHandler) {
  const scan = xmlScanner(handler);
  for await (const piece of xmlText(chunks)) scan(piece);
}
