import { parseNumber } from '../../../tables/typing/parse-number.ts';

export type Attributes = Partial<Record<string, string>>;

const STRIKING_TAGS = new Set(['s', 'strike', 'del']);

/** The CSS of a page, as far as exporters use it: rules for single classes. */
export class ClassStyles {
  private readonly rules = new Map<string, string>();

  constructor(css: string) {
    this.add(css);
  }

  add(css: string): void {
    for (const rule of css.split('}')) {
      const [selectors = '', declarations = ''] = rule.split('{').slice(-2);
      for (const selector of selectors.split(',')) {
        const name = /\.([\w-]+)$/.exec(selector.trim())?.[1];
        if (name) this.rules.set(name, `${this.rules.get(name) ?? ''};${declarations}`);
      }
    }
  }

  lookOf(tag: string, { style = '', class: classes = '', hidden }: Attributes) {
    const css = classes.split(' ').reduce((all, name) => `${all};${this.rules.get(name) ?? ''}`, style);
    return {
      isStruck:
        STRIKING_TAGS.has(tag) ||
        /text-decoration[\w-]*:[^;]*line-through|text-line-through: ?single/i.test(css),
      isHidden: hidden !== undefined || /display:\s*none/i.test(css),
    };
  }
}

/** Excel and LibreOffice save a number's exact value beside its rounded text. They do so for dates too. */
export function savedNumber(cell: Attributes | undefined, shown: string): number | undefined {
  const saved = cell?.['x:num'] ?? cell?.sdval;
  return saved && Number.isFinite(Number(saved)) && parseNumber(shown) ? Number(saved) : undefined;
}
