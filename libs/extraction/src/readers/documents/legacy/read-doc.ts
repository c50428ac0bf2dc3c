// The converters that read doc files run deleted and inserted words together, and give hidden text as if it showed.
import { readFile } from 'node:fs/promises';
import type { Reader } from '../../reader.ts';
import { Findings } from '../markdown/findings.ts';
import { writeEnding, writeMargins } from '../markdown/margins.ts';
import { openDocument } from '../markdown/open-document.ts';
import { TextFlow } from '../markdown/text-flow.ts';
import { DocAnchors } from './doc-anchors.ts';
import { DocFile, type Entry } from './doc-file.ts';
import { readLists } from './doc-lists.ts';
import { DocStory, type DocParts } from './doc-story.ts';
import { DocStyles } from './doc-styles.ts';
import { DocText } from './doc-text.ts';
import { untilDamage } from './records.ts';

/** The margins begin with the lines above footnotes. Then each section has six, for even, odd and first pages. */
const SEPARATORS = 6;
const SECTION_MARGINS = ['header', 'header', 'footer', 'footer', 'header', 'footer'];

export const readDoc: Reader = async (source) => {
  const findings = new Findings();
  return openDocument(untilDamage(documentText(await readFile(source.path), findings), findings), findings);
};

function* documentText(bytes: Buffer, findings: Findings): Generator<string> {
  const file = new DocFile(bytes);
  const text = new DocText(file);
  const styles = new DocStyles(file);
  const textOf = (range: Entry | undefined, isInMargin = false) =>
    TextFlow.textOf((flow) => {
      const story = new DocStory(flow, parts, isInMargin ? 'margin' : 'apart');
      for (const paragraph of range ? text.paragraphs(range.start, range.end) : []) story.read(paragraph);
      story.end();
    });
  const parts: DocParts = {
    findings,
    styles,
    lists: readLists(file, styles.fonts),
    anchors: new DocAnchors(file, findings, textOf),
  };
  // The last entry only closes the list.
  const allMargins = file.entries('margins', 0, 'margins').slice(SEPARATORS, -1);
  const margins = (kind: string) =>
    allMargins
      .filter((_, index) => SECTION_MARGINS[index % SECTION_MARGINS.length] === kind)
      .map((range) => textOf(range, true));

  const flow = new TextFlow();
  writeMargins(flow, 'Header', margins('header'));
  const body = new DocStory(flow, parts, 'body');
  for (const paragraph of text.paragraphs(0, file.story('body').end)) {
    body.read(paragraph);
    yield flow.takeOutput();
  }
  body.end();
  writeEnding(flow, findings, margins('footer'));
  yield flow.takeOutput();
}
