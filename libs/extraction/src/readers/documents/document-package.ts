import { isUtf8 } from 'node:buffer';
import { formatFromExtension, toMarkdownBytes } from '@firecrawl/anydoc';
import { zipSync } from 'fflate';
import { ExtractionError } from '../../extraction-error.ts';
import type { Format, Limits, Source } from '../../source.ts';
import { ZipArchive } from '../../zip-archive.ts';

const TEXT_PART = /(\.xml|\.rels|^mimetype)$/i;

/**
 * The XML parts of a docx, pptx or odt. The converter gets a package made of these alone, so it sees
 * only bytes that were counted against the unzip limit, no media, and whatever a reader has amended.
 */
export class DocumentPackage {
  readonly #parts = new Map<string, Buffer>();
  readonly #format: Format;

  private constructor(source: Source) {
    this.#format = source.format;
  }

  static async open(source: Source, limits: Limits): Promise<DocumentPackage> {
    await using zip = await ZipArchive.open(source.path, limits);
    const document = new DocumentPackage(source);
    const names = zip.names.filter((name) => TEXT_PART.test(name));
    for (const name of names) document.#parts.set(name, await zip.buffer(name));
    return document;
  }

  /** The XML of each part whose name matches. */
  read(names: RegExp): string[] {
    return this.#matching(names).map(([, bytes]) => bytes.toString());
  }

  readOne(name: string): string {
    return this.#parts.get(name)?.toString() ?? '';
  }

  amend(names: RegExp, change: (xml: string, name: string) => string): void {
    for (const [name, bytes] of this.#matching(names)) {
      this.#parts.set(name, Buffer.from(change(bytes.toString(), name)));
    }
  }

  async toMarkdown(): Promise<string> {
    try {
      const bytes = zipSync(Object.fromEntries(this.#parts), { level: 0 });
      return await toMarkdownBytes(bytes, formatFromExtension(this.#format));
    } catch (error) {
      const { code } = error as { code?: string };
      throw new ExtractionError(code === 'resourceLimit' ? 'too_large' : 'unreadable');
    }
  }

  /** The rare part in another encoding reaches the converter as it is. */
  #matching(names: RegExp): [string, Buffer][] {
    return [...this.#parts].filter(([name, bytes]) => names.test(name) && isUtf8(bytes));
  }
}
