import type { Reader } from '../../reader.ts';
import { WHITE } from '../markdown/colours.ts';
import { writeEnding, writeMargins } from '../markdown/margins.ts';
import { TextFlow } from '../markdown/text-flow.ts';
import { openPackage, type XmlPackage } from '../xml-package.ts';
import type { XmlElement } from '../xml.ts';
import { BlockReader, isHiddenSection, textOf } from './block-reader.ts';
import { loadObjects, openOdfFile, STYLE_HOLDERS, type OdfFile } from './context.ts';

const WRAPPERS = new Set([
  'document-content',
  'body',
  'text',
  'section',
  'table',
  'table-rows',
  'table-header-rows',
]);

export const readOdt: Reader = (source, limits) => openPackage(source, limits, documentText);

async function* documentText(files: XmlPackage): AsyncGenerator<string> {
  const file = await openOdfFile(files, textOf);
  // The body's automatic styles can have the same names as those of the margins, so the margins go first.
  const [headers, footers] = [margins('header', file), margins('footer', file)];
  const flow = new TextFlow();
  writeMargins(flow, 'Header', headers);
  const body = new BlockReader(flow, { file, background: file.hasPageColour ? undefined : WHITE });
  const isStreamed = (element: XmlElement) => WRAPPERS.has(element.name) && !isHiddenSection(element);
  let hasBody = false;
  for await (const elements of files.elements('content.xml', isStreamed)) {
    await loadObjects(elements, file);
    for (const element of elements) {
      hasBody ||= element.name === 'body';
      if (STYLE_HOLDERS.has(element.name)) file.styles.add(element);
      else body.read([element]);
    }
    yield flow.takeOutput();
  }
  if (!hasBody) files.findings.damaged();
  writeEnding(flow, files.findings, footers);
  yield flow.takeOutput();
}

function margins(name: 'header' | 'footer', file: OdfFile): string[] {
  return file.masterPages
    .flatMap(({ elements }) => elements)
    .filter((margin) => margin.name.startsWith(name) && margin.attributes.display !== 'false')
    .map(({ elements }) => textOf(elements, { file, isInMargin: true }));
}
