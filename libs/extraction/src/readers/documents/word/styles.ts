import { BLACK, visibilityOf } from '../markdown/colours.ts';
import type { TextStyle } from '../markdown/paragraph.ts';
import { isTrue } from '../office/parts.ts';
import { integer, type XmlElement } from '../xml.ts';

export interface RunFormat extends TextStyle {
  colour?: string | undefined;
  highlight?: string | undefined;
  shading?: string | undefined;
}

export interface ParagraphFormat {
  heading?: number | undefined;
  listId?: string | undefined;
  listDepth?: number | undefined;
  shading?: string | undefined;
}

interface Style {
  paragraph: ParagraphFormat;
  run: RunFormat;
}

const PLAIN: Style = { paragraph: {}, run: {} };
/** A character style turns these off again where the paragraph's style has them on. */
const TOGGLED = ['bold', 'italic', 'struck', 'hidden'] as const;
/** Outline level 9 is body text. */
const DEEPEST_OUTLINE_LEVEL = 8;
const LONGEST_STYLE_CHAIN = 100;

/** The named styles of a docx, each with what it takes from those that it is based on. */
export class WordStyles {
  readonly #definitions = new Map<string | undefined, XmlElement>();
  readonly #resolved = new Map<string | undefined, Style>();
  readonly #defaults: RunFormat;
  readonly #defaultId: string | undefined;

  constructor(styles: XmlElement | undefined) {
    const all = styles?.childrenNamed('style') ?? [];
    for (const style of all) this.#definitions.set(style.attributes.styleId ?? '', style);
    this.#defaults = runFormat(styles?.child('docDefaults')?.find('rPr'), {});
    this.#defaultId = all.find(
      ({ attributes }) => attributes.type === 'paragraph' && isTrue(attributes.default),
    )?.attributes.styleId;
  }

  /** How a paragraph is set, and how its runs are unless they say otherwise. */
  paragraph(properties: XmlElement | undefined): Style {
    const { paragraph, run } = this.named(properties?.value('pStyle') ?? this.#defaultId);
    return { paragraph: paragraphFormat(properties, paragraph), run: { ...this.#defaults, ...run } };
  }

  run(properties: XmlElement | undefined, inherited: RunFormat): RunFormat {
    const id = properties?.value('rStyle');
    if (id === undefined) return runFormat(properties, inherited);
    const { run } = this.named(id);
    const format = { ...inherited, ...run };
    for (const name of TOGGLED) format[name] = Boolean(inherited[name]) !== Boolean(run[name]);
    return runFormat(properties, format);
  }

  /** Whether a table's style may put a colour behind some of its cells. One that is not defined may. */
  shadesTable(id: string | undefined, depth = 0): boolean {
    if (id === undefined) return false;
    const definition = this.#definitions.get(id);
    if (!definition || depth > LONGEST_STYLE_CHAIN) return true;
    return (
      definition.findAll('shd').some(shadingOf) || this.shadesTable(definition.value('basedOn'), depth + 1)
    );
  }

  named(id: string | undefined, depth = 0): Style {
    const known = this.#resolved.get(id);
    if (known) return known;
    const definition = this.#definitions.get(id);
    if (depth > LONGEST_STYLE_CHAIN) return PLAIN;
    const base = definition ? this.named(definition.value('basedOn'), depth + 1) : PLAIN;
    const name = definition?.value('name') ?? id ?? '';
    const heading = /^title$/i.test(name) ? 1 : integer(/^heading ?(\d)$/i.exec(name)?.[1]);
    const style = {
      paragraph: {
        ...paragraphFormat(definition?.child('pPr'), base.paragraph),
        ...(heading && { heading }),
      },
      run: runFormat(definition?.child('rPr'), base.run),
    };
    this.#resolved.set(id, style);
    return style;
  }
}

/** How a run shows on what lies behind it. Word keeps automatic text black on a black highlight. */
export function runVisibility(
  { colour, highlight, shading }: RunFormat,
  background: string | undefined,
  hasBackdrop: boolean,
) {
  return visibilityOf(colour ?? (highlight && BLACK), highlight ?? shading, background, hasBackdrop);
}

/** The colour of a `shd` element. A pattern gives a word that is no colour, so that it hides nothing. */
export function shadingOf(shading: XmlElement | undefined): string | undefined {
  const { val = 'clear', fill = 'auto', color, themeFill } = shading?.attributes ?? {};
  if (val === 'solid') return color;
  if (val !== 'clear' && val !== 'nil') return 'pattern';
  return fill === 'auto' ? themeFill : fill;
}

/** A property that is present is on, unless its value says otherwise. */
export function isOn(property: XmlElement | undefined): boolean {
  return property !== undefined && isTrue(property.attributes.val ?? 'on');
}

function paragraphFormat(properties: XmlElement | undefined, base: ParagraphFormat): ParagraphFormat {
  if (!properties) return base;
  const list = properties.child('numPr');
  const level = integer(properties.value('outlineLvl'));
  return {
    heading:
      level === undefined
        ? base.heading
        : level >= 0 && level <= DEEPEST_OUTLINE_LEVEL
          ? level + 1
          : undefined,
    listId: list?.value('numId') ?? base.listId,
    listDepth: integer(list?.value('ilvl')) ?? base.listDepth,
    shading: shadingOf(properties.child('shd')) ?? base.shading,
  };
}

function runFormat(properties: XmlElement | undefined, base: RunFormat): RunFormat {
  if (!properties) return base;
  const format = { ...base };
  const struckBy: boolean[] = [];
  for (const property of properties.elements) {
    const { val, ascii, hAnsi, asciiTheme } = property.attributes;
    switch (property.name) {
      case 'b':
        format.bold = isOn(property);
        break;
      case 'i':
        format.italic = isOn(property);
        break;
      case 'strike':
      case 'dstrike':
        struckBy.push(isOn(property));
        // Turning off one kind of line says nothing about the other.
        if (property.name === 'strike' || struckBy.includes(true)) format.struck = struckBy.includes(true);
        break;
      case 'vanish':
        format.hidden = isOn(property);
        break;
      case 'vertAlign':
        format.shift = val === 'superscript' ? 'super' : val === 'subscript' ? 'sub' : undefined;
        break;
      case 'rFonts':
        format.font = asciiTheme ?? ascii ?? hAnsi ?? format.font;
        break;
      case 'color':
        format.colour = val === 'auto' ? undefined : val;
        break;
      case 'highlight':
        format.highlight = val === 'none' ? undefined : val;
        break;
      case 'shd':
        format.shading = shadingOf(property);
        break;
    }
  }
  return format;
}
