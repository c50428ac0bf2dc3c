import { attribute } from '../xml-scanner.ts';
import { scanXml } from '../xml-text.ts';

const WHITE = /^#f{6}$/i;
const nameOf = attribute('name');

/** What the styles of an OpenDocument file say that changes its reading. */
export class Styles {
  readonly hiddenSheets = new Set<string | undefined>();
  private readonly struck = new Map<string, boolean>();
  private readonly whiteText = new Map<string, boolean>();
  private readonly filled = new Map<string, boolean>();
  private readonly parents = new Map<string, string>();
  private readonly appliedByRule = new Set<string>();

  async read(chunks: Iterable<Buffer> | AsyncIterable<Buffer>): Promise<void> {
    let style = '';
    await scanXml(chunks, {
      open: (name, attributes) => {
        const read = (key: string) => attribute(key)(attributes);
        if (name === 'style') {
          style = nameOf(attributes) ?? '';
          const parent = read('parent-style-name');
          if (parent) this.parents.set(style, parent);
        } else if (!style) return;
        else if (name === 'table-properties' && read('display') === 'false') this.hiddenSheets.add(style);
        else if (name === 'map') this.appliedByRule.add(read('apply-style-name') ?? '');
        else if (name === 'table-cell-properties') {
          const fill = read('background-color');
          if (fill) this.filled.set(style, fill !== 'transparent' && !WHITE.test(fill));
        } else if (name === 'text-properties') {
          const colour = read('color');
          if (colour) this.whiteText.set(style, WHITE.test(colour));
          const line = [read('text-line-through-style'), read('text-line-through-type')];
          if (line.some(Boolean)) this.struck.set(style, !line.includes('none'));
        }
      },
      close: (name) => void (style = name === 'style' ? '' : style),
    });
  }

  get strikesByRule(): boolean {
    return [...this.appliedByRule].some((style) => this.isStruck(style));
  }

  /** Most files strike nothing, and their cells' styles need not be looked up. */
  get strikesAnything(): boolean {
    return this.struck.values().some(Boolean);
  }

  /** Undefined if neither the style nor its parents say. */
  isStruck(style: string | undefined): boolean | undefined {
    return this.inherited(this.struck, style);
  }

  get hasWhiteText(): boolean {
    return this.whiteText.values().some(Boolean);
  }

  isWhiteOnWhite(style: string | undefined): boolean {
    return !!this.inherited(this.whiteText, style) && !this.inherited(this.filled, style);
  }

  private inherited(stated: Map<string, boolean>, style: string | undefined): boolean | undefined {
    // A damaged file's styles may inherit in a circle.
    for (let steps = 0, name = style; name && steps <= this.parents.size; steps++) {
      const own = stated.get(name);
      if (own !== undefined) return own;
      name = this.parents.get(name);
    }
    return undefined;
  }
}
