import type { Warning } from '../../warnings.ts';
import type { PdfDocument } from './pdf-document.ts';
import type { PageDraft } from './read-page.ts';

/** A warning names no more pages or files than this. */
const MAX_NAMED = 10;

/** Gathers what a PDF's text lacks, page by page. */
export class PdfWarnings {
  readonly #document: PdfDocument;
  readonly #lostPages: number[] = [];
  readonly #emptyPages: number[] = [];
  readonly #pagesWithHiddenText: number[] = [];
  readonly #attachedFiles: string[];
  readonly #isXfaForm: boolean;
  readonly #hasBrokenContent: boolean;

  constructor(document: PdfDocument) {
    this.#document = document;
    this.#attachedFiles = document.attachedFiles();
    this.#isXfaForm = document.isXfaForm();
    this.#hasBrokenContent = document.hasBrokenContent();
  }

  addLostPage(page: number): void {
    this.#lostPages.push(page);
  }

  add(page: number, draft: PageDraft): void {
    if (draft.isEmpty) this.#emptyPages.push(page);
    if (draft.hasHiddenText) this.#pagesWithHiddenText.push(page);
    for (const name of draft.attachedFiles) this.#attachedFiles.push(name);
  }

  list(): Warning[] {
    const { damage } = this.#document;
    const warnings: Warning[] = [];
    const warn = (code: Warning['code'], detail: string) => warnings.push({ code, detail });

    if (damage === 'cut_short') warn('damaged', 'The file is cut short, so pages or text may be missing.');
    if (damage === 'rewritten')
      warn('damaged', 'The file is damaged and was repaired, so pages or text may be missing.');
    if (this.#lostPages.length > 0)
      warn('damaged', `The file is damaged, and ${pageList(this.#lostPages)} could not be read.`);
    if (damage && this.#emptyPages.length > 0)
      warn('damaged', `The file is damaged, and the content of ${pageList(this.#emptyPages)} may be lost.`);
    if (warnings.length === 0 && this.#hasBrokenContent)
      warn('damaged', 'The file is damaged, so some pages may lack a part of their text.');
    if (this.#pagesWithHiddenText.length > 0) {
      const pages = pageList(this.#pagesWithHiddenText);
      warn(
        'hidden_content',
        `Text that is painted over, clipped away or invisible was left out of ${pages}.`,
      );
    }
    if (this.#attachedFiles.length > 0)
      warn(
        'not_read',
        `Files attached to this PDF were not read: ${shortList([...new Set(this.#attachedFiles)])}.`,
      );
    if (this.#isXfaForm)
      warn('not_read', 'This is an XFA form, whose fields were not read. Print it to a PDF and attach that.');
    return warnings;
  }
}

function pageList(pages: number[]): string {
  return `${pages.length === 1 ? 'page' : 'pages'} ${shortList(pages)}`;
}

function shortList(items: (string | number)[]): string {
  const named = items.slice(0, MAX_NAMED).join(', ');
  return items.length > MAX_NAMED ? `${named} and ${items.length - MAX_NAMED} more` : named;
}
