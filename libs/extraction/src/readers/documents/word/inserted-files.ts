// An `altChunk` holds a whole file, which Word puts into the body when it opens the document.
import { unzipSync, type UnzipFileInfo } from 'fflate';
import iconv from 'iconv-lite';
import PostalMime from 'postal-mime';
import { ExtractionError, parseOrUnreadable, throwAsUnreadable } from '../../../extraction-error.ts';
import { decodeHtml, htmlPieces } from '../../html/read-html.ts';
import { rtfPieces } from '../rtf/read-rtf.ts';
import { XmlPackage, type Archive } from '../xml-package.ts';
import type { Allowance } from './context.ts';

type OpenDocx = (files: XmlPackage, allowance: Allowance) => Promise<() => string>;

/** Gives a function for the inserted file's Markdown, or undefined if the file cannot be read. */
export async function openInsertedFile(
  files: XmlPackage,
  name: string,
  allowance: Allowance,
  openDocx: OpenDocx,
): Promise<(() => string) | undefined> {
  const { findings } = files;
  const bytes = await files.bytes(name);
  if (!bytes) return undefined;
  const head = bytes.toString('latin1', 0, 1024);
  const fromHtml = (html: string) => () => [...htmlPieces(html, findings)].join('');
  try {
    if (head.startsWith('PK'))
      return await openDocx(new XmlPackage(unzip(bytes, allowance), findings), allowance);
    if (head.startsWith('{\\rtf')) return () => [...rtfPieces(bytes, findings)].join('');
    if (/\.txt$/i.test(name))
      return () => iconv.decode(bytes, head.startsWith('\xff\xfe') ? 'utf-16' : 'utf-8');
    if (/\.mht(ml)?$/i.test(name) || /^MIME-Version:/im.test(head)) {
      const { html } = await PostalMime.parse(bytes).catch(throwAsUnreadable);
      return html ? fromHtml(html) : undefined;
    }
    const isHtml = /\.x?html?$/i.test(name) || /<(html|body|p|div|table)[\s>]/i.test(head);
    return isHtml ? fromHtml(decodeHtml(bytes)) : undefined;
  } catch (error) {
    if (error instanceof ExtractionError && error.code === 'unreadable') return undefined;
    throw error;
  }
}

function unzip(zip: Buffer, allowance: Allowance): Archive {
  const filter = ({ originalSize }: UnzipFileInfo) => (allowance.unzippedBytes -= originalSize) >= 0;
  const entries = new Map(Object.entries(parseOrUnreadable(() => unzipSync(zip, { filter }))));
  if (allowance.unzippedBytes < 0 || --allowance.documents < 0) throw new ExtractionError('too_large');
  const read = (name: string) => Buffer.from(entries.get(name) ?? []);
  return {
    has: (name) => entries.has(name),
    buffer: (name) => Promise.resolve(read(name)),
    stream: (name) => [read(name)],
  };
}
