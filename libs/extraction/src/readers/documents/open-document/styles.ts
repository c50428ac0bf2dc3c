import type { TextStyle } from '../markdown/paragraph.ts';
import type { XmlElement } from '../xml.ts';

export interface Format extends TextStyle {
  colour?: string | undefined;
  background?: string | undefined;
}

interface Style {
  text: Format;
  /** The attributes of the style and of its other properties, such as `list-style-name` or `fill`. */
  properties: XmlElement['attributes'];
}

const PLAIN: Style = { text: {}, properties: {} };
const LONGEST_STYLE_CHAIN = 100;

/** The styles of an OpenDocument file, each with what it takes from its parents. */
export class OdfStyles {
  readonly lists = new Map<string | undefined, XmlElement>();
  /** The numbering of headings. */
  outline: XmlElement | undefined;
  /** Whether any table or row has a colour of its own, which its cells may show. */
  shadesTables = false;
  readonly #definitions = new Map<string, XmlElement>();
  readonly #fonts = new Map<string | undefined, string | undefined>();
  readonly #resolved = new Map<string, Style>();

  /** Takes in the children of `styles`, `automatic-styles` or `font-face-decls`. */
  add(holder: XmlElement): void {
    this.#resolved.clear();
    for (const element of holder.elements) {
      const { name = '', family = '' } = element.attributes;
      if (element.name === 'style') this.#definitions.set(`${family} ${name}`, element);
      if (family === 'table' || family === 'table-row')
        this.shadesTables ||= element.elements.some(isColoured);
      if (element.name === 'font-face') this.#fonts.set(name, element.attributes['font-family']);
      if (element.name === 'list-style' || element.name === 'outline-style') this.lists.set(name, element);
      if (element.name === 'outline-style') this.outline = element;
    }
  }

  named(family: string, name: string | undefined, depth = 0): Style {
    const key = `${family} ${name ?? ''}`;
    const known = this.#resolved.get(key);
    if (known) return known;
    const definition = this.#definitions.get(key) ?? (name ? this.#definitions.get(` ${name}`) : undefined);
    if (!definition || depth > LONGEST_STYLE_CHAIN) return PLAIN;
    const parent = this.named(family, definition.attributes['parent-style-name'], depth + 1);
    const properties = { ...parent.properties, ...definition.attributes };
    for (const it of definition.elements)
      if (it.name !== 'text-properties') Object.assign(properties, it.attributes);
    if (name === 'Title') properties['is-title'] = 'true';
    const style = { text: { ...parent.text, ...this.textFormat(definition) }, properties };
    this.#resolved.set(key, style);
    return style;
  }

  /** Only what the style states, so that it can be laid over another. */
  textFormat(style: XmlElement): Format {
    const stated = style.child('text-properties')?.attributes ?? {};
    const format: Format = {};
    const when = (name: string, set: (value: string) => unknown) =>
      stated[name] !== undefined && set(stated[name]);
    when('font-weight', (weight) => (format.bold = weight === 'bold' || Number(weight) > 500));
    when('font-style', (slant) => (format.italic = slant !== 'normal'));
    when('text-line-through-type', (lines) => (format.struck = lines !== 'none'));
    when('text-line-through-style', (line) => (format.struck = line !== 'none'));
    when('display', (display) => (format.hidden = display === 'none'));
    when(
      'text-position',
      (it) => (format.shift = /^(sub|-)/.test(it) ? 'sub' : /^(super|[1-9])/.test(it) ? 'super' : undefined),
    );
    when('font-family', (font) => (format.font = unquoted(font)));
    when('font-name', (font) => (format.font = unquoted(this.#fonts.get(font) ?? font)));
    when('color', (colour) => (format.colour = colour));
    when('use-window-font-color', (isAutomatic) => isAutomatic === 'true' && (format.colour = undefined));
    when('background-color', (colour) => colour !== 'transparent' && (format.background = colour));
    return format;
  }
}

function unquoted(font: string): string {
  return font.replace(/['"]/g, '');
}

export function isColoured({ attributes }: XmlElement): boolean {
  const { fill = 'none', 'background-color': colour = 'transparent' } = attributes;
  return fill !== 'none' || colour !== 'transparent';
}
