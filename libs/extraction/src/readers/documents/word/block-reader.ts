import { Paragraph } from '../markdown/paragraph.ts';
import { TableWriter } from '../markdown/table-writer.ts';
import type { TextFlow } from '../markdown/text-flow.ts';
import { chosenContent } from '../office/parts.ts';
import { integer, type XmlElement } from '../xml.ts';
import { changeIn, type WordContext } from './context.ts';
import { RunReader } from './run-reader.ts';
import { shadingOf } from './styles.ts';

/** Elements that only wrap paragraphs, tables, rows or cells. */
export const WRAPPERS = new Set([
  'document',
  'body',
  'sdt',
  'sdtContent',
  'customXml',
  'ins',
  'del',
  'moveFrom',
  'moveTo',
]);

/** Reads the paragraphs and tables of a body, a cell, a note or a text box. */
export class BlockReader {
  readonly #flow: TextFlow;
  readonly #context: WordContext;
  readonly #paragraph: Paragraph;
  readonly #runs: RunReader;
  #table: TableWriter | undefined;
  #isTableShaded = false;

  constructor(flow: TextFlow, context: WordContext) {
    this.#flow = flow;
    this.#context = context;
    this.#paragraph = new Paragraph(context.file.findings);
    this.#runs = new RunReader(this.#paragraph, context);
  }

  /** A table may come whole, or as its rows one by one and then the empty table. */
  read(elements: XmlElement[]): void {
    for (const element of elements) {
      const { name } = element;
      if (name === 'p') this.#readParagraph(element);
      else if (name === 'tblPr') this.#readTableFormat(element);
      else if (name === 'tr') this.#readRow(element);
      else if (name === 'altChunk') this.#insertFile(element.attributes.id);
      else if (name === 'AlternateContent') this.read(chosenContent(element));
      else if (name === 'tbl' || WRAPPERS.has(name)) this.read(element.elements);
      if (name !== 'tbl') continue;
      this.#table?.end();
      this.#table = undefined;
      this.#isTableShaded = false;
    }
  }

  /** Writes a paragraph that was waiting to be joined to the next. */
  end(): void {
    this.#paragraph.writeTo(this.#flow);
  }

  #readParagraph(element: XmlElement): void {
    const { file, change } = this.#context;
    const properties = element.child('pPr');
    const { paragraph: format, run } = file.styles.paragraph(properties);
    this.#runs.read(element.elements, { ...run, shading: run.shading ?? format.shading, change });

    // Accepting the deletion of a paragraph's end joins what is left of it to the next paragraph.
    if (changeIn(properties?.child('rPr'), change)?.kind === 'deleted') {
      if (!this.#paragraph.hasText) this.end();
      return;
    }
    const role = file.numbering.next(format, properties?.value('pStyle'));
    this.#paragraph.writeTo(this.#flow, {
      ...role,
      heading: this.#context.isInCell ? undefined : format.heading,
    });
  }

  #readTableFormat(format: XmlElement): void {
    this.#isTableShaded =
      Boolean(shadingOf(format.child('shd'))) ||
      this.#context.file.styles.shadesTable(format.value('tblStyle'));
  }

  #readRow(row: XmlElement): void {
    this.end();
    const table = (this.#table ??= new TableWriter(this.#flow));
    const { file } = this.#context;
    const properties = row.child('trPr');
    const rowChange = changeIn(properties, this.#context.change);
    // Which cells a table's style shades is not worked out here.
    const behindCells =
      this.#isTableShaded || row.child('tblPrEx')?.child('shd') ? undefined : this.#context.background;
    const skipped = integer(properties?.value('gridBefore'));
    if (skipped) table.addCell('', skipped);
    for (const cell of cellsOf(row)) {
      const format = cell.child('tcPr');
      const span = integer(format?.value('gridSpan'));
      const merge = format?.child('vMerge');
      if (merge && merge.attributes.val !== 'restart' && rowChange?.kind !== 'deleted') {
        table.continueCellAbove(span);
        continue;
      }
      const context = {
        ...this.#context,
        isInCell: true,
        background: shadingOf(format?.child('shd')) ?? behindCells,
        change: changeIn(format, rowChange),
      };
      table.addCell(file.textOf(cell.elements, context), span);
    }
    const missing = integer(properties?.value('gridAfter'));
    if (missing) table.addCell('', missing);
    table.endRow();
  }

  #insertFile(id: string | undefined): void {
    const { findings, insertedFiles } = this.#context.file;
    const insert = insertedFiles.get(id);
    insertedFiles.delete(id);
    this.end();
    this.#flow.writeBlocks(insert ? insert() : findings.embeddedObject('inserted file'));
  }
}

function cellsOf(parent: XmlElement): XmlElement[] {
  return parent.elements.flatMap((it) =>
    it.name === 'tc' ? [it] : WRAPPERS.has(it.name) ? cellsOf(it) : [],
  );
}
