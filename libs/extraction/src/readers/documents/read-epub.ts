import { ExtractionError } from '../../extraction-error.ts';
import { decodeHtml, htmlPieces } from '../html/read-html.ts';
import type { Reader } from '../reader.ts';
import { oneLine } from './markdown/findings.ts';
import { TextFlow } from './markdown/text-flow.ts';
import { openPackage, type XmlPackage } from './xml-package.ts';

export const readEpub: Reader = (source, limits) => openPackage(source, limits, bookText);

async function* bookText(files: XmlPackage): AsyncGenerator<string> {
  const container = await files.root('META-INF/container.xml');
  const bookName = container.find('rootfile')?.attributes['full-path'] ?? '';
  const book = await files.root(bookName);
  const items = new Map(book.findAll('item').map(({ attributes }) => [attributes.id, attributes]));
  const nameOf = (id: string | undefined) => files.resolve(bookName, items.get(id)?.href ?? '');
  const chapters = book.findAll('itemref').map(({ attributes }) => attributes.idref);
  if (chapters.length === 0) throw new ExtractionError('unreadable');
  await refuseLocked(files, chapters.map(nameOf));

  const styleSheets = new Map<string, string>();
  for (const [id, item] of items) {
    if (item['media-type'] === 'text/css' && files.archive.has(nameOf(id))) {
      styleSheets.set(nameOf(id), (await files.bytes(nameOf(id)))?.toString() ?? '');
    }
  }

  const flow = new TextFlow();
  const described = (name: string) =>
    book
      .child('metadata')
      ?.findAll(name)
      .map(({ text }) => oneLine(text)) ?? [];
  flow.writeParagraph(described('title').join(': '), { heading: 1 });
  flow.writeParagraph(described('creator').join(', '), {});
  for (const id of chapters) {
    const name = nameOf(id);
    if (!items.get(id)?.['media-type']?.includes('html')) {
      flow.writeBlock(files.findings.picture('', files.picture(name)));
      continue;
    }
    yield* htmlPieces(decodeHtml((await files.bytes(name)) ?? Buffer.alloc(0)), files.findings, {
      flow,
      omitsTitle: true,
      picture: (address) => files.picture(files.resolve(name, address)),
      styleSheet: (address) => styleSheets.get(files.resolve(name, address)),
    });
  }
  yield flow.takeOutput();
}

/** A book may encrypt only its fonts, and its text can still be read then. */
async function refuseLocked(files: XmlPackage, chapters: string[]): Promise<void> {
  const encryption = await files.optionalRoot('META-INF/encryption.xml');
  const locked = new Set(
    encryption.findAll('CipherReference').map(({ attributes }) => files.resolve('', attributes.URI ?? '')),
  );
  if (chapters.some((name) => locked.has(name))) throw new ExtractionError('password_protected');
}
