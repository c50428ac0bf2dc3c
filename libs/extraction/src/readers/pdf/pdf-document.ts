import { ExtractionError } from '../../extraction-error.ts';
import { FileReader } from '../../file-reader.ts';
import type { Heading } from '../../results.ts';
import { outRect } from './artwork/rects.ts';
import { causeOfReindexing, hasBrokenContent, hasZeroedBlock, isCutShort, lacksContent } from './damage.ts';
import type { Rect } from './layout/geometry.ts';
import { oneLine } from './one-line.ts';
import { borrowPdfium, type Pdfium, readString, returnPdfium } from './pdfium.ts';
import { repairPdf, withNewTrailer } from './repair-pdf.ts';
import { readBookmarks } from './structure/bookmarks.ts';

const PASSWORD_ERROR = 4;
const SECURITY_HANDLER_ERROR = 5;
/** A form whose pages exist only as XFA. The PDF's own page just asks for another viewer. */
const DYNAMIC_XFA = 2;
/** Each check searches the whole file. */
const MAX_CONTENT_CHECKS = 20;

export interface PdfPage {
  pdfium: Pdfium;
  handle: number;
  /** The handle of the document's form, which is set up on first use. */
  form: () => number;
}

/** The part of the page that a viewer shows. */
export function pageBox({ pdfium, handle }: PdfPage): Rect {
  pdfium.c.FPDF_GetPageBoundingBox(handle, pdfium.out);
  return outRect(pdfium);
}

export function attachmentName(pdfium: Pdfium, attachment: number): string {
  const name = readString(pdfium, (...into) => pdfium.c.FPDFAttachment_GetName(attachment, ...into));
  return oneLine(name) || 'a file without a name';
}

export class PdfDocument implements Disposable {
  readonly pageCount: number;
  /** With `reindexed`, PDFium has had to search for the file's objects. That alone loses nothing. */
  damage: 'cut_short' | 'rewritten' | 'reindexed' | null = null;
  readonly #pdfium: Pdfium;
  readonly #address: number;
  readonly #size: number;
  #contentChecks = 0;
  readonly #handle: number;
  #form: { info: number; handle: number } | undefined;
  /** Set when a call may have been cut short, which leaves the instance's memory in an unknown state. */
  #isUnsafeToReuse = false;

  static async open(path: string): Promise<PdfDocument> {
    using file = new FileReader(path);
    const document =
      (await this.#load(file.size, (memory) => file.read(0, file.size, memory))) ??
      (await this.#repair(file.read(0, file.size)));
    if (!document) throw new ExtractionError('unreadable');
    return document;
  }

  static async #repair(damaged: Buffer): Promise<PdfDocument | null> {
    const load = (bytes: Uint8Array) => this.#load(bytes.length, (memory) => memory.set(bytes));
    const isCut = isCutShort(damaged);
    const document =
      (isCut && (await load(withNewTrailer(damaged)))) || (await load(await repairPdf(damaged)));
    if (document) document.damage = isCut ? 'cut_short' : 'rewritten';
    return document;
  }

  /** `fill` writes the file straight into PDFium's memory. */
  static async #load(size: number, fill: (memory: Buffer) => unknown): Promise<PdfDocument | null> {
    const pdfium = await borrowPdfium();
    const { c, heap } = pdfium;
    const address = c.malloc(size);
    if (!address) throw new ExtractionError('too_large');
    fill(Buffer.from(heap.HEAPU8.buffer, address, size));
    const handle = c.FPDF_LoadMemDocument(address, size, 0);
    const error = handle ? 0 : c.FPDF_GetLastError();
    const document = new PdfDocument(pdfium, address, size, handle);
    if (document.pageCount > 0) return document;
    document[Symbol.dispose]();
    if (error === PASSWORD_ERROR || error === SECURITY_HANDLER_ERROR) {
      throw new ExtractionError('password_protected');
    }
    return null;
  }

  private constructor(pdfium: Pdfium, address: number, size: number, handle: number) {
    this.#pdfium = pdfium;
    this.#address = address;
    this.#size = size;
    this.#handle = handle;
    this.pageCount = pdfium.c.FPDF_GetPageCount(handle);
    if (handle && !pdfium.c.FPDF_DocumentHasValidCrossReferenceTable(handle))
      this.damage = causeOfReindexing(this.#bytes());
  }

  /** Whether a page that draws nothing has lost its content, and is not simply blank. */
  hasLostContent(page: number): boolean {
    const { c } = this.#pdfium;
    if (++this.#contentChecks > MAX_CONTENT_CHECKS || c.EPDF_IsEncrypted(this.#handle)) return false;
    const pageObject = c.EPDFDoc_GetPageObjectNumberByIndex(this.#handle, page - 1);
    return lacksContent(this.#bytes(), pageObject);
  }

  /** Whether some page's content breaks off, which PDFium takes for its end. */
  hasBrokenContent(): boolean {
    if (this.#pdfium.c.EPDF_IsEncrypted(this.#handle)) return false;
    return (this.damage === 'reindexed' || hasZeroedBlock(this.#bytes())) && hasBrokenContent(this.#bytes());
  }

  /** The label that the file declares for each page, or none at all. */
  pageLabels(): string[] {
    const pdfium = this.#pdfium;
    const labelAt = (index: number) =>
      oneLine(readString(pdfium, (...into) => pdfium.c.FPDF_GetPageLabel(this.#handle, index, ...into)));
    const hasLabels = pdfium.c.FPDF_GetPageLabel(this.#handle, 0, 0, 0) > 0;
    return hasLabels ? Array.from({ length: this.pageCount }, (_, index) => labelAt(index)) : [];
  }

  bookmarks(): Heading[] {
    return readBookmarks(this.#pdfium, this.#handle);
  }

  attachedFiles(): string[] {
    const { c } = this.#pdfium;
    return Array.from({ length: c.FPDFDoc_GetAttachmentCount(this.#handle) }, (_, index) =>
      attachmentName(this.#pdfium, c.FPDFDoc_GetAttachment(this.#handle, index)),
    );
  }

  isXfaForm(): boolean {
    return this.#pdfium.c.FPDF_GetFormType(this.#handle) === DYNAMIC_XFA;
  }

  /** Runs `use` on a page, counted from 1. Gives null for a page that is missing or damaged. */
  withPage<T>(number: number, use: (page: PdfPage) => T): T | null {
    const pdfium = this.#pdfium;
    const { c } = pdfium;
    try {
      const handle = c.FPDF_LoadPage(this.#handle, number - 1);
      if (!handle) return null;
      let pageForm = 0;
      const form = () => {
        if (!pageForm) c.FORM_OnAfterLoadPage(handle, (pageForm = this.#openForm()));
        return pageForm;
      };
      const result = use({ pdfium, handle, form });
      if (pageForm) c.FORM_OnBeforeClosePage(handle, pageForm);
      c.FPDF_ClosePage(handle);
      return result;
    } catch (error) {
      this.#isUnsafeToReuse = true;
      throw error;
    }
  }

  /** A view of PDFium's memory, which holds only until the next call into PDFium. */
  #bytes(): Buffer {
    return Buffer.from(this.#pdfium.heap.HEAPU8.buffer, this.#address, this.#size);
  }

  #openForm(): number {
    const { c } = this.#pdfium;
    if (!this.#form) {
      const info = c.PDFiumExt_OpenFormFillInfo();
      this.#form = { info, handle: c.PDFiumExt_InitFormFillEnvironment(this.#handle, info) };
    }
    return this.#form.handle;
  }

  [Symbol.dispose](): void {
    if (this.#isUnsafeToReuse) return;
    const { c } = this.#pdfium;
    if (this.#form) {
      c.PDFiumExt_ExitFormFillEnvironment(this.#form.handle);
      c.PDFiumExt_CloseFormFillInfo(this.#form.info);
    }
    c.FPDF_CloseDocument(this.#handle);
    c.free(this.#address);
    returnPdfium(this.#pdfium);
  }
}
