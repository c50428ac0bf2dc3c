import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { ExtractionError } from '../../extraction-error.ts';
import type { Limits, Source } from '../../source.ts';
import { ZipArchive } from '../../zip-archive.ts';
import type { Crop, StoredPicture } from '../reader.ts';
import { xmlText } from '../sheets/xml-text.ts';
import { Findings } from './markdown/findings.ts';
import { openDocument, type OpenDocument } from './markdown/open-document.ts';
import { XmlElement, XmlReader } from './xml.ts';

export interface Archive {
  has(name: string): boolean;
  buffer(name: string): Promise<Buffer>;
  stream(name: string): Iterable<Buffer> | AsyncIterable<Buffer>;
}

/** Metafiles and the like cannot be turned into pixels here. */
const VIEWABLE_PICTURE = /\.(png|jpe?g|jfif|gif|webp|tiff?|avif)$/i;

/** The zip of XML parts that Office, OpenDocument and EPUB files are. Damage to a part becomes a warning. */
export class XmlPackage {
  readonly archive: Archive;
  readonly findings: Findings;

  constructor(archive: Archive, findings: Findings) {
    this.archive = archive;
    this.findings = findings;
  }

  /** Undefined if the part is lost or damaged. */
  async bytes(name: string): Promise<Buffer | undefined> {
    try {
      return await this.archive.buffer(name);
    } catch (error) {
      this.#noteDamage(error);
      return undefined;
    }
  }

  /** The root of a part. It is empty if the part is lost or damaged. */
  async root(name: string): Promise<XmlElement> {
    const bytes = await this.bytes(name);
    const reader = new XmlReader();
    const roots: XmlElement[] = [];
    for await (const xml of xmlText(bytes ? [bytes] : [])) roots.push(...reader.write(xml).slice(0, 1));
    const root = roots[0] ?? reader.end()[0];
    if (reader.isDamaged || !root) this.findings.damaged();
    return root ?? new XmlElement('');
  }

  optionalRoot(name: string): Promise<XmlElement> {
    return this.archive.has(name) ? this.root(name) : Promise.resolve(new XmlElement(''));
  }

  /** The elements of a long part, a few at a time. See `XmlReader` for `isStreamed`. */
  async *elements(name: string, isStreamed: (element: XmlElement) => boolean): AsyncGenerator<XmlElement[]> {
    const reader = new XmlReader(isStreamed);
    try {
      for await (const xml of xmlText(this.archive.stream(name))) yield reader.write(xml);
    } catch (error) {
      this.#noteDamage(error);
    }
    yield reader.end();
    if (reader.isDamaged) this.findings.damaged();
  }

  /** Undefined if the part is not a picture that can be shown. */
  picture(name: string | undefined, crop?: Crop): StoredPicture | undefined {
    if (!name || !VIEWABLE_PICTURE.test(name) || !this.archive.has(name)) return undefined;
    return { bytes: () => this.archive.buffer(name), crop };
  }

  /** The name of the part that an address in the part `from` leads to. */
  resolve(from: string, address: string): string {
    const name = posix.join(address.startsWith('/') ? '.' : posix.dirname(from), address.replace(/#.*/, ''));
    return this.archive.has(name) ? name : unescape(name);
  }

  #noteDamage(error: unknown): void {
    if (!(error instanceof ExtractionError) || error.code !== 'unreadable') throw error;
    this.findings.damaged();
  }
}

/** Opens a package for `read`, and keeps it open for as long as the document is. */
export async function openPackage(
  source: Source,
  limits: Limits,
  read: (files: XmlPackage) => AsyncIterable<string>,
): Promise<OpenDocument> {
  const zip = await ZipArchive.open(source.path, limits);
  const findings = new Findings();
  return openDocument(read(new XmlPackage(zip, findings)), findings, zip);
}
