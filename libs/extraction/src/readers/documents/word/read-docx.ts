import type { Reader } from '../../reader.ts';
import { isSameColour, WHITE } from '../markdown/colours.ts';
import { writeEnding, writeMargins } from '../markdown/margins.ts';
import { TextFlow } from '../markdown/text-flow.ts';
import { PartLoader, type Part } from '../office/parts.ts';
import { openPackage, type XmlPackage } from '../xml-package.ts';
import type { XmlElement } from '../xml.ts';
import { BlockReader, WRAPPERS } from './block-reader.ts';
import type { Allowance, WordContext, WordFile } from './context.ts';
import { holdsBackdrop } from './drawings.ts';
import { WordNumbering } from './numbering.ts';
import { WordStyles } from './styles.ts';

const NOTE_TYPES = ['footnotes', 'endnotes', 'comments'];
const RELATED_TYPES = [...NOTE_TYPES, 'styles', 'numbering', 'header', 'footer', 'chart', 'diagramData'];

/** A mail merge can insert a document for each letter. */
const MOST_INSERTED_DOCUMENTS = 2000;

export const readDocx: Reader = (source, limits) =>
  openPackage(source, limits, (files) =>
    documentText(files, { unzippedBytes: limits.unzippedBytes, documents: MOST_INSERTED_DOCUMENTS }),
  );

async function* documentText(files: XmlPackage, allowance: Allowance): AsyncGenerator<string> {
  const { name, context } = await openWordFile(files, allowance);
  const flow = new TextFlow();
  writeMargins(flow, 'Header', margins('header', context));
  const body = new BlockReader(flow, context);
  let hasBody = false;
  for await (const elements of files.elements(name, (it) => it.name === 'tbl' || WRAPPERS.has(it.name))) {
    hasBody ||= elements.some((it) => it.name === 'body');
    if (elements.some((it) => it.name === 'background' && !isSameColour(it.attributes.color, WHITE)))
      context.background = undefined;
    // The shape behind a cover's white title may be anchored a few paragraphs after it.
    context.file.hasBackdrop ||= elements.some(holdsBackdrop);
    body.read(elements);
    yield flow.takeOutput();
  }
  if (!hasBody) files.findings.damaged();
  body.end();
  writeEnding(flow, files.findings, margins('footer', context));
  yield flow.takeOutput();
}

async function openWordFile(files: XmlPackage, allowance: Allowance) {
  const loader = new PartLoader(files, RELATED_TYPES);
  const name = await loader.mainPartName('word/document.xml');
  const part = await loader.withoutContent(name);
  const styles = new WordStyles(part.ofType('styles')[0]?.root);
  const file: WordFile = {
    findings: files.findings,
    styles,
    numbering: new WordNumbering(part.ofType('numbering')[0]?.root, styles),
    notes: notesOf(part),
    insertedFiles: new Map(),
    hasBackdrop: false,
    textOf,
  };
  for (const [id, { type, target }] of part.relations) {
    if (type !== 'aFChunk') continue;
    // Few documents have these, so the readers of the other formats are loaded only now.
    const { openInsertedFile } = await import('./inserted-files.ts');
    const inserted = await openInsertedFile(files, target, allowance, openInnerDocument);
    if (inserted) file.insertedFiles.set(id, inserted);
  }
  const context: WordContext = { file, part, background: WHITE };
  return { name, context };
}

async function openInnerDocument(files: XmlPackage, allowance: Allowance): Promise<() => string> {
  const { name, context } = await openWordFile(files, allowance);
  const root = await files.root(name);
  return () => textOf([root], context);
}

function textOf(blocks: XmlElement[], context: WordContext): string {
  const flow = new TextFlow();
  const reader = new BlockReader(flow, context);
  reader.read(blocks);
  reader.end();
  return flow.takeOutput();
}

function notesOf(main: Part): WordFile['notes'] {
  const parts = NOTE_TYPES.flatMap((type) => main.ofType(type));
  return new Map(
    parts.flatMap((part) =>
      part.root.elements.map((element) => [
        `${element.name} ${element.attributes.id ?? ''}`,
        { element, part },
      ]),
    ),
  );
}

function margins(type: 'header' | 'footer', { file, part: main }: WordContext): string[] {
  return main.ofType(type).map((part) => textOf(part.root.elements, { file, part, isInMargin: true }));
}
