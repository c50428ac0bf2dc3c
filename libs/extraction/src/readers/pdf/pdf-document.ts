import { ExtractionError } from '../../extraction-error.ts';
import { FileReader } from '../../file-reader.ts';
import { outRect } from './artwork/rects.ts';
import type { Rect } from './layout/geometry.ts';
import { borrowPdfium, type Pdfium, returnPdfium } from './pdfium.ts';
import { isCutShort, repairPdf, withNewTrailer } from './repair-pdf.ts';

const PASSWORD_ERROR = 4;
const SECURITY_HANDLER_ERROR = 5;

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

export class PdfDocument implements Disposable {
  readonly pageCount: number;
  /** A page whose content was lost with the file's end looks blank. */
  isCutShort = false;
  readonly #pdfium: Pdfium;
  readonly #bytes: number;
  readonly #handle: number;
  #form: { info: number; handle: number } | undefined;
  /** Set when a call may have been cut short, which leaves the instance's memory in an unknown state. */
  #spoilt = false;

  static async open(path: string): Promise<PdfDocument> {
    using file = new FileReader(path);
    const document =
      (await this.#load(file.size, (room) => file.read(0, file.size, room))) ??
      (await this.#repair(file.read(0, file.size)));
    if (!document) throw new ExtractionError('unreadable');
    return document;
  }

  static async #repair(damaged: Buffer): Promise<PdfDocument | null> {
    const load = (bytes: Uint8Array) => this.#load(bytes.length, (room) => room.set(bytes));
    const document = isCutShort(damaged) && (await load(withNewTrailer(damaged)));
    if (!document) return load(await repairPdf(damaged));
    document.isCutShort = true;
    return document;
  }

  /** `fill` writes the file straight into PDFium's memory. */
  static async #load(size: number, fill: (room: Buffer) => unknown): Promise<PdfDocument | null> {
    const pdfium = await borrowPdfium();
    const { c, heap } = pdfium;
    const address = c.malloc(size);
    if (!address) throw new ExtractionError('too_large');
    fill(Buffer.from(heap.HEAPU8.buffer, address, size));
    const handle = c.FPDF_LoadMemDocument(address, size, 0);
    const error = handle ? 0 : c.FPDF_GetLastError();
    const document = new PdfDocument(pdfium, address, handle);
    if (document.pageCount > 0) return document;
    document[Symbol.dispose]();
    if (error === PASSWORD_ERROR || error === SECURITY_HANDLER_ERROR) {
      throw new ExtractionError('password_protected');
    }
    return null;
  }

  private constructor(pdfium: Pdfium, bytes: number, handle: number) {
    this.#pdfium = pdfium;
    this.#bytes = bytes;
    this.#handle = handle;
    this.pageCount = pdfium.c.FPDF_GetPageCount(handle);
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
      this.#spoilt = true;
      throw error;
    }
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
    if (this.#spoilt) return;
    const { c } = this.#pdfium;
    if (this.#form) {
      c.PDFiumExt_ExitFormFillEnvironment(this.#form.handle);
      c.PDFiumExt_CloseFormFillInfo(this.#form.info);
    }
    c.FPDF_CloseDocument(this.#handle);
    c.free(this.#bytes);
    returnPdfium(this.#pdfium);
  }
}
