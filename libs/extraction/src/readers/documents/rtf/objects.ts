import { isCover } from '../markdown/colours.ts';
import { isDecoration, TWIPS_PER_POINT } from '../markdown/decoration.ts';
import type { Findings } from '../markdown/findings.ts';
import type { Paragraph, TextStyle } from '../markdown/paragraph.ts';
import { checkBox } from '../markdown/symbol-fonts.ts';
import type { Group } from './syntax.ts';
import type { RtfTables } from './tables.ts';

/** The result that a form's field has when it was never set. */
const NO_RESULT = 25;
const NOT_WRAPPED = 3;
const RECTANGLE = 1;

/** What all the text of one RTF file shares. */
export interface RtfFile {
  findings: Findings;
  tables: RtfTables;
  headers: string[];
  footers: string[];
  /** Whether a shape has been met that white text could be standing on. */
  hasBackdrop: boolean;
  hasPageColour?: boolean;
}

/** `holder` is the picture itself, or the shape that describes it. */
export function addPicture(
  picture: Group,
  holder: Group,
  paragraph: Paragraph,
  style: TextStyle,
  file: RtfFile,
  isInCell: boolean,
): void {
  const side = (goal: string, scale: string) => {
    const twips = picture.value(goal);
    return twips ? ((twips / TWIPS_PER_POINT) * (picture.value(scale) ?? 100)) / 100 : undefined;
  };
  if (isDecoration({ width: side('picwgoal', 'picscalex'), height: side('pichgoal', 'picscaley') }, isInCell))
    return;
  const canBeShown = picture.value('pngblip') ?? picture.value('jpegblip');
  const stored = { bytes: () => Promise.resolve(Buffer.from(picture.text.replace(/\s/g, ''), 'hex')) };
  const description = shapeProperty(holder, 'wzDescription', file.tables);
  paragraph.addMark('a picture', style, () =>
    file.findings.picture(description, canBeShown ? stored : undefined),
  );
}

export function isCoveringBox(shape: Group, tables: RtfTables): boolean {
  const number = (name: string, usual: number) => Number(shapeProperty(shape, name, tables) || usual);
  const isInFront =
    shape.value('shpwr') === NOT_WRAPPED && !shape.value('shpfblwtxt') && !number('fBehindDocument', 0);
  const isOpaque =
    number('fFilled', 1) === 1 && number('fillType', 0) === 0 && !shapeProperty(shape, 'fillOpacity', tables);
  const height = ((shape.value('shpbottom') ?? 0) - (shape.value('shptop') ?? 0)) / TWIPS_PER_POINT;
  const fill = number('fillColor', 0xff_ffff).toString(16).padStart(6, '0');
  return isInFront && isOpaque && number('shapeType', 0) === RECTANGLE && isCover(fill, height);
}

export function shapeProperty(shape: Group, name: string, tables: RtfTables): string {
  const property = shape.findAll('sp').find(({ groups }) => groups[0]?.text.trim() === name);
  return tables.plainText(property?.groups[1]);
}

/** A field's instruction can be spread over groups of formatting. */
export function instructionOf(field: Group): string {
  const textIn = (group: Group): string =>
    group.nodes
      .map((node) =>
        typeof node === 'string' ? node : 'nodes' in node && !node.isOptional ? textIn(node) : '',
      )
      .join('');
  return field.findAll('fldinst').map(textIn).join('');
}

/** The state of a form's check box, or the choice in its list. */
export function chosenText(field: Group, tables: RtfTables): string | undefined {
  const [data] = field.findAll('formfield');
  const form = data?.value('fftype') === undefined ? data?.groups[0] : data;
  const stated = form?.value('ffres');
  const result = (stated === NO_RESULT ? undefined : stated) ?? form?.value('ffdefres') ?? 0;
  if (form?.value('fftype') === 1) return checkBox(result === 1);
  return form?.value('fftype') === 2 ? tables.plainText(form.findAll('ffl')[result]) : undefined;
}
