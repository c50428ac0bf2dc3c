import type { Structure } from '../../../results.ts';
import type { PdfDocument } from '../pdf-document.ts';
import type { PageDraft } from '../read-page.ts';
import { printedNumber, type NumberCandidate } from './page-numbers.ts';
import { headingsBySize, type TypeSample } from './type-sizes.ts';

/** A single bookmark only names the file. */
const MIN_BOOKMARKS = 2;

/** Gathers a document's headings and page numbers from the drafts of its pages. */
export class DocumentStructure {
  readonly #document: PdfDocument;
  /** The labels that the file declares. Many declare only the positions, whatever is printed. */
  readonly #declared: string[] | null;
  readonly #candidates = new Map<number, NumberCandidate[]>();
  readonly #samples = new Map<number, TypeSample>();

  constructor(document: PdfDocument) {
    this.#document = document;
    const labels = document.pageLabels();
    this.#declared = labels.some(differsFromPosition) ? labels : null;
  }

  add(page: number, { content }: PageDraft): void {
    if (!content) return;
    this.#candidates.set(page, content.numberCandidates);
    this.#samples.set(page, content.typeSample);
  }

  /** Whether only later pages can tell if this one has a printed number that differs from its position. */
  isNumberInDoubt(page: number): boolean {
    if (this.#labelOf(page) || this.#declared) return false;
    const candidates = this.#candidates.get(page) ?? [];
    return candidates.length > 0 && candidates.every(({ label }) => label !== String(page));
  }

  /** The number printed on a page, or '' if that is unknown or the same as its position. */
  differingLabel(page: number): string {
    const label = this.#labelOf(page);
    return differsFromPosition(label, page - 1) ? label : '';
  }

  result(): Omit<Structure, 'figures'> {
    const bookmarks = this.#document.bookmarks();
    const labels = Array.from({ length: this.#document.pageCount }, (_, index) => this.#labelOf(index + 1));
    return {
      headings: bookmarks.length >= MIN_BOOKMARKS ? bookmarks : headingsBySize(this.#samples),
      pageLabels: labels.some(differsFromPosition) ? labels : [],
    };
  }

  #labelOf(page: number): string {
    return this.#declared?.[page - 1] ?? printedNumber(page, this.#candidates);
  }
}

function differsFromPosition(label: string, index: number): boolean {
  return label !== '' && label.replace(/^(?:Page |Slide )?0*/, '') !== String(index + 1);
}
