import { LIST_LEVELS, type ListCounter } from '../markdown/list-counter.ts';
import { Paragraph } from '../markdown/paragraph.ts';
import { TableWriter } from '../markdown/table-writer.ts';
import { TextFlow, type Role } from '../markdown/text-flow.ts';
import { integer, type XmlElement } from '../xml.ts';
import type { OdfContext } from './context.ts';
import { DRAWINGS } from './drawings.ts';
import { readChangeMark, readInline, recordChanges, recordControls } from './inline.ts';

/** A repeat count is meant for the empty rest of a sheet, and can be in the millions. */
const MOST_REPEATS = 64;

/** The list item that a paragraph stands in. Only its first paragraph takes the number. */
interface Item {
  counter: ListCounter;
  depth: number;
  style: string | undefined;
  isNumbered: boolean;
}

export function textOf(blocks: XmlElement[], context: OdfContext): string {
  return TextFlow.textOf((flow) => new BlockReader(flow, context).read(blocks));
}

export function isHiddenSection({ name, attributes }: XmlElement): boolean {
  return name === 'section' && (attributes.display === 'none' || attributes['is-hidden'] === 'true');
}

/** Reads the paragraphs, lists and tables of a body, a cell, a note or a text box. */
export class BlockReader {
  readonly #flow: TextFlow;
  readonly #context: OdfContext;
  readonly #paragraph: Paragraph;
  #table: TableWriter | undefined;

  constructor(flow: TextFlow, context: OdfContext) {
    this.#flow = flow;
    this.#context = context;
    this.#paragraph = new Paragraph(context.file.files.findings);
  }

  /** A table may come whole, or as its rows one by one and then the empty table. */
  read(elements: XmlElement[], item?: Item): void {
    const { file } = this.#context;
    for (const element of elements) {
      const { name } = element;
      if (name === 'p' || name === 'h') this.#readParagraph(element, item);
      else if (name === 'list' || name === 'numbered-paragraph') this.#readList(element, item);
      else if (name === 'table-row') this.#readRow(element);
      else if (name === 'tracked-changes') recordChanges(element, file);
      else if (name === 'forms') recordControls(element, file);
      else if (isHiddenSection(element)) this.#paragraph.add(element.text, { hidden: true });
      else if (name.startsWith('change')) readChangeMark(element, this.#paragraph, file);
      else if (DRAWINGS.has(name) || name === 'a')
        readInline([element], this.#paragraph, this.#context.format ?? {}, this.#context);
      else if (!name.endsWith('-source')) this.read(element.elements);
      this.#paragraph.writeTo(this.#flow);
      if (name !== 'table') continue;
      this.#table?.end();
      this.#table = undefined;
    }
  }

  #readParagraph(element: XmlElement, item: Item | undefined): void {
    const { file, format: outer, isInCell } = this.#context;
    const { text, properties } = file.styles.named('paragraph', element.attributes['style-name']);
    const fill = properties.fill === 'solid' ? properties['fill-color'] : properties['background-color'];
    const format = { ...(fill && fill !== 'transparent' && { background: fill }), ...outer, ...text };
    format.hidden ||= outer?.hidden || element.find('hidden-paragraph')?.attributes['is-hidden'] === 'true';

    const changesBefore = [...file.openChanges.values()];
    readInline(element.children, this.#paragraph, format, this.#context);
    const isDeleted = [...changesBefore, ...file.openChanges.values()].some(({ kind }) => kind === 'deleted');
    if (isDeleted && !this.#paragraph.hasText) return;

    const level = element.name === 'h' ? (integer(element.attributes['outline-level']) ?? 1) : undefined;
    const role = this.#role(element, level, item, properties['list-style-name']);
    const heading = isInCell
      ? undefined
      : level === undefined
        ? properties['is-title']
          ? 1
          : undefined
        : Math.max(level, 1);
    this.#paragraph.writeTo(this.#flow, { ...role, heading });
  }

  #role(
    element: XmlElement,
    level: number | undefined,
    item: Item | undefined,
    listStyle: string | undefined,
  ): Role {
    const { styles, lists } = this.#context.file;
    const { attributes } = element;
    if (item) {
      if (!item.isNumbered) return {};
      item.isNumbered = false;
      const levels = lists.levels(styles.lists.get(item.style ?? listStyle));
      return { label: item.counter.next(levels, item.depth), depth: item.depth };
    }
    // An empty name for the list style takes a heading out of the numbering.
    if (
      !level ||
      level < 1 ||
      level > LIST_LEVELS ||
      listStyle === '' ||
      attributes['is-list-header'] === 'true'
    )
      return {};
    const start = integer(attributes['start-value']);
    if (attributes['restart-numbering'] === 'true') lists.headings.restart(level - 1, start ?? 1);
    return { label: lists.headings.next(lists.levels(styles.outline), level - 1) };
  }

  #readList(list: XmlElement, outer: Item | undefined): void {
    const counter = outer?.counter ?? this.#context.file.lists.counterFor(list);
    const level = outer ? outer.depth + 2 : (integer(list.attributes.level) ?? 1);
    const depth = Math.max(1, Math.min(level, LIST_LEVELS)) - 1;
    for (const { name, attributes, elements } of list.name === 'list' ? list.elements : [list]) {
      const start = integer(attributes['start-value']);
      if (start !== undefined) counter.restart(depth, start);
      const style = attributes['style-override'] ?? list.attributes['style-name'] ?? outer?.style;
      this.read(elements, { counter, depth, style, isNumbered: name !== 'list-header' });
    }
  }

  #readRow(row: XmlElement): void {
    const table = (this.#table ??= new TableWriter(this.#flow));
    const { styles } = this.#context.file;
    const behindCells = styles.shadesTables ? undefined : this.#context.background;
    const cells = row.childrenNamed('table-cell').map(({ attributes, elements }) => {
      const style = styles.named('table-cell', attributes['style-name']);
      const own = style.properties['background-color'];
      const background = own && own !== 'transparent' ? own : behindCells;
      const context = { ...this.#context, isInCell: true, background };
      return { attributes, text: textOf(elements, context) };
    });
    for (let rows = repeats(row.attributes['number-rows-repeated']); rows > 0; rows--) {
      for (const { attributes, text } of cells) {
        for (let columns = repeats(attributes['number-columns-repeated']); columns > 0; columns--) {
          table.addCell(
            text,
            integer(attributes['number-columns-spanned']),
            integer(attributes['number-rows-spanned']),
          );
        }
      }
      table.endRow();
    }
  }
}

function repeats(attribute: string | undefined): number {
  return Math.min(integer(attribute) ?? 1, MOST_REPEATS);
}
