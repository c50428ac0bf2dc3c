import type { Findings } from '../markdown/findings.ts';
import type { Change } from '../markdown/tracked-changes.ts';
import type { Part } from '../office/parts.ts';
import type { XmlElement } from '../xml.ts';
import type { WordNumbering } from './numbering.ts';
import type { WordStyles } from './styles.ts';

/** What all the text of one docx shares. */
export interface WordFile {
  findings: Findings;
  styles: WordStyles;
  numbering: WordNumbering;
  /** Footnotes, endnotes and comments, by keys such as `footnote 2`. Each is taken out once it is read. */
  notes: Map<string, { element: XmlElement; part: Part }>;
  /** The files that `altChunk` elements insert, by the id of their relation. Each gives its Markdown. */
  insertedFiles: Map<string | undefined, () => string>;
  /** Whether a picture or shape has been met that white text could be standing on. */
  hasBackdrop: boolean;
  /** The Markdown of blocks that stand apart from the body, such as those of a cell or a text box. */
  textOf(blocks: XmlElement[], context: WordContext): string;
}

/** Where in a docx some text stands. */
export interface WordContext {
  file: WordFile;
  part: Part;
  /** The colour behind the text, if it is known. */
  background?: string | undefined;
  isInMargin?: boolean;
  isInCell?: boolean;
  /** A tracked change to the whole row, cell or text box. */
  change?: Change | undefined;
}

/** What is left for the documents inside a document, at every depth together. */
export interface Allowance {
  unzippedBytes: number;
  documents: number;
}

const CHANGES = new Map<string, Change>([
  ['ins', { kind: 'inserted' }],
  ['cellIns', { kind: 'inserted' }],
  ['moveTo', { kind: 'inserted', isMove: true }],
  ['del', { kind: 'deleted' }],
  ['cellDel', { kind: 'deleted' }],
  ['moveFrom', { kind: 'deleted', isMove: true }],
]);

/** The change in force inside an element. What one author inserted and another deleted is deleted. */
export function changeInside(
  { name, attributes }: XmlElement,
  outer: Change | undefined,
): Change | undefined {
  const change = CHANGES.get(name);
  return change && outer?.kind !== 'deleted' ? { ...change, author: attributes.author } : outer;
}

/** The change that the properties of a row, a cell or a paragraph's end record. */
export function changeIn(properties: XmlElement | undefined, outer: Change | undefined): Change | undefined {
  return (properties?.elements ?? []).reduce((change, property) => changeInside(property, change), outer);
}
