import { isSameColour } from '../markdown/colours.ts';
import { LIST_LEVELS } from '../markdown/list-counter.ts';
import { Paragraph, type TextStyle } from '../markdown/paragraph.ts';
import { bullet, drawnText } from '../markdown/symbol-fonts.ts';
import { TableWriter } from '../markdown/table-writer.ts';
import { TextFlow } from '../markdown/text-flow.ts';
import { linearEquation } from '../office/equations.ts';
import { chosenContent, isTrue, type Part } from '../office/parts.ts';
import { integer, type XmlElement } from '../xml.ts';
import { SlideNumbering } from './slide-numbering.ts';

const BULLETS = new Set(['buNone', 'buChar', 'buAutoNum', 'buBlip']);
const PRIVATE_SYMBOLS = /[\uf020-\uf0ff]+/g;

interface Setting {
  part: Part;
  /** The lists of styles that a shape inherits, from its layout's to its master's. */
  inherited?: XmlElement[];
  heading?: number | undefined;
  /** The colour behind the text, if it is known. */
  background?: string | undefined;
}

/** Writes the paragraphs of a `txBody`. */
export function writeTextBody(body: XmlElement, flow: TextFlow, setting: Setting): void {
  const { part, inherited = [], heading } = setting;
  const lists = [body.child('lstStyle'), ...inherited];
  const numbering = new SlideNumbering();
  const paragraph = new Paragraph(part.files.findings);
  for (const element of body.childrenNamed('p')) {
    const own = element.child('pPr');
    const depth = Math.max(0, Math.min(integer(own?.attributes.lvl) ?? 0, LIST_LEVELS));
    const formats = [own, ...lists.map((list) => list?.child(`lvl${depth + 1}pPr`))].filter(
      (it) => it !== undefined,
    );
    const defaults = formats.slice(own ? 1 : 0).flatMap((format) => format.child('defRPr') ?? []);
    addRuns(element.elements, paragraph, defaults, setting);
    if (heading) paragraph.add(' ');
    if (heading || !paragraph.hasText) continue;

    const mark = formats.flatMap(({ elements }) => elements).find(({ name }) => BULLETS.has(name));
    const font = formats.map((format) => format.child('buFont')).find(Boolean)?.attributes.typeface;
    const { type = '', startAt, char } = mark?.attributes ?? {};
    const autoNumber =
      mark?.name === 'buAutoNum' ? { scheme: type, start: integer(startAt) ?? 1 } : undefined;
    const label =
      numbering.next(depth, autoNumber) ?? (!mark || mark.name === 'buNone' ? undefined : bullet(char, font));
    paragraph.writeTo(flow, { label, depth });
  }
  paragraph.writeTo(flow, { heading });
}

export function writeTable(table: XmlElement, flow: TextFlow, part: Part): void {
  const writer = new TableWriter(flow);
  for (const row of table.childrenNamed('tr')) {
    for (const cell of row.childrenNamed('tc')) {
      const { gridSpan, rowSpan, hMerge, vMerge } = cell.attributes;
      if (isTrue(hMerge) || isTrue(vMerge)) continue;
      const body = cell.child('txBody');
      const text = TextFlow.textOf((inner) => body && writeTextBody(body, inner, { part }));
      writer.addCell(text, integer(gridSpan), integer(rowSpan));
    }
    writer.endRow();
  }
  writer.end();
}

/** The words of a `txBody` without any marks. */
export function plainText(body: XmlElement | undefined): string {
  const lines = body?.findAll('p').map((line) =>
    line
      .findAll('t')
      .map(({ text }) => text)
      .join(''),
  );
  return lines?.join('\n') ?? '';
}

function addRuns(
  elements: XmlElement[],
  paragraph: Paragraph,
  defaults: XmlElement[],
  setting: Setting,
): void {
  for (const element of elements) {
    if (element.name === 'br') paragraph.add('\n');
    else if (element.name === 'm') paragraph.add(linearEquation(element));
    else if (element.name === 'AlternateContent')
      addRuns(chosenContent(element), paragraph, defaults, setting);
    else if (element.name === 'r' || element.name === 'fld') {
      const own = element.child('rPr');
      const symbolFont = own?.child('sym')?.attributes.typeface;
      const text = (element.child('t')?.text ?? '').replace(PRIVATE_SYMBOLS, (codes) =>
        drawnText(codes, symbolFont),
      );
      paragraph.add(text, runStyle(own, defaults, setting));
    }
  }
}

function runStyle(
  own: XmlElement | undefined,
  defaults: XmlElement[],
  { part, background }: Setting,
): TextStyle {
  const formats = own ? [own, ...defaults] : defaults;
  const strike = formats.find(({ attributes }) => attributes.strike)?.attributes.strike;
  const baseline = parseInt(own?.attributes.baseline ?? '0');
  const fill = own?.child('solidFill');
  const hasNoInk = own?.child('noFill') !== undefined || fill?.find('alpha')?.attributes.val === '0';
  const colour = colourOf(fill);
  const highlight = own?.child('highlight');
  // A link is drawn in the theme's colour for links, and an outline or a shadow shows letters of any colour.
  const standsOut =
    own?.child('hlinkClick') ?? own?.child('ln')?.child('solidFill') ?? own?.child('effectLst')?.elements[0];
  const behind = highlight ? colourOf(highlight) : standsOut ? undefined : background;
  return {
    bold: isTrue(own?.attributes.b),
    italic: isTrue(own?.attributes.i),
    struck: strike !== undefined && strike !== 'noStrike',
    hidden:
      (hasNoInk && !own?.child('ln')?.child('solidFill')) ||
      (colour !== undefined &&
        (colour === behind || isSameColour(colour === 'bg1' && !highlight ? behind : colour, behind))),
    shift: baseline > 0 ? 'super' : baseline < 0 ? 'sub' : undefined,
    font: formats.map((format) => format.child('latin')).find(Boolean)?.attributes.typeface,
    link: part.link(own?.child('hlinkClick')?.attributes.id),
  };
}

/** Undefined for a colour that is made lighter or darker, as the result is not worked out here. */
export function colourOf(fill: XmlElement | undefined): string | undefined {
  const [colour] = fill?.elements ?? [];
  return colour?.elements.length === 0 ? colour.attributes.val : undefined;
}
