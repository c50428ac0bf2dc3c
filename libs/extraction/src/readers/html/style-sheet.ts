import { parse, type Selector } from 'css-what';
import { indexKeys, keyOf, matches, specificity, type PageElement } from './selectors.ts';

export type Declarations = Partial<Record<string, string>>;

interface Rule {
  selector: Selector[];
  declarations: Declarations;
  /** A rule with a higher rank wins. */
  rank: number;
}

/** The properties that decide whether text is seen, and which marks and numbers it gets. */
const PROPERTIES = new Set(
  (
    'display visibility opacity font-size font-family font-weight font-style vertical-align text-decoration ' +
    'list-style color background position left top text-indent height max-height overflow transition animation ' +
    'counter-reset counter-increment content'
  ).split(' '),
);
/** These are read together with their shorthand. */
const LONGHANDS = /^(text-decoration|list-style|background)-(?:line|type|color|image)$/;
const COMMENT = /\/\*[^]*?(?:\*\/|$)|<!--|-->/g;
/** The page is read as a wide screen shows it. */
const APPLIES = /^@(?:layer|supports|media(?![^]*(?:print|speech|max-(?:device-)?width|prefers-|\bnot\b)))/i;
const IMPORTANT = /\s*!\s*important$/;
/** Ranks are built from importance, then specificity, then order. */
const [IMPORTANT_RANK, INLINE_RANK, SPECIFICITY_RANK] = [2 ** 52, 2 ** 51, 2 ** 24];
/** Matching takes time for every rule that an element could meet. */
const MOST_RULES_PER_KEY = 500;

/** The rules of a page's style sheets, as far as they bear on its text. */
export class StyleSheet {
  readonly #rules = new Map<string, Rule[]>();
  #count = 0;
  #hasGeneratedText = false;

  add(css: string): void {
    const preludes: string[] = [];
    let text = '';
    for (const piece of css.replace(COMMENT, '').split(/([{}])/)) {
      if (piece === '{') preludes.push(text.slice(text.lastIndexOf(';') + 1).trim());
      else if (piece === '}') {
        const selectors = preludes.pop() ?? '@';
        if (!selectors.startsWith('@') && preludes.length < 8 && preludes.every((it) => APPLIES.test(it)))
          this.#addRule(selectors, text);
      }
      text = piece === '{' || piece === '}' ? '' : piece;
    }
  }

  /** What the style sheets and its own `style` attribute declare for an element. */
  declaredFor(element: PageElement): Declarations {
    const inline = element.attributes.style ? rulesOf([], element.attributes.style, INLINE_RANK) : [];
    return merged([...this.#matching(element, ''), ...inline]);
  }

  /** What is declared for the text that `::before` puts in front of an element. */
  declaredBefore(element: PageElement): Declarations {
    return this.#hasGeneratedText ? merged(this.#matching(element, 'before ')) : {};
  }

  #matching(element: PageElement, prefix: string): Rule[] {
    if (this.#count === 0) return [];
    return indexKeys(element)
      .flatMap((key) => this.#rules.get(prefix + key) ?? [])
      .filter(({ selector, declarations }) => matches(selector, element, onlyShows(declarations)));
  }

  #addRule(selectors: string, body: string): void {
    if (rulesOf([], body, 0).length === 0) return;
    for (const whole of parseSelectors(selectors)) {
      const last = whole.at(-1);
      const isBefore = last !== undefined && 'name' in last && last.name === 'before';
      if (isBefore && !body.includes('counter')) continue;
      this.#hasGeneratedText ||= isBefore;
      const selector = isBefore ? whole.slice(0, -1) : whole;
      const key = (isBefore ? 'before ' : '') + keyOf(selector);
      const rules = this.#rules.get(key) ?? [];
      if (rules.length < MOST_RULES_PER_KEY)
        rules.push(...rulesOf(selector, body, specificity(selector) * SPECIFICITY_RANK + this.#count++));
      this.#rules.set(key, rules);
    }
  }
}

/** A browser also drops a rule whose selector it cannot read. */
function parseSelectors(selectors: string): Selector[][] {
  try {
    return parse(selectors);
  } catch {
    return [];
  }
}

/** One rule for the ordinary declarations, and one for the important ones. */
function rulesOf(selector: Selector[], body: string, rank: number): Rule[] {
  const [ordinary, important]: [Declarations, Declarations] = [{}, {}];
  for (const declaration of body.split(';')) {
    const colon = declaration.indexOf(':');
    const name = declaration.slice(0, colon).trim().toLowerCase().replace(LONGHANDS, '$1');
    if (!PROPERTIES.has(name)) continue;
    const stated = declaration.slice(colon + 1).trim();
    const value = name === 'content' || name.startsWith('counter') ? stated : stated.toLowerCase();
    const target = value.includes('!') ? important : ordinary;
    // A picture lies over the colour, whichever is declared first.
    if (name !== 'background' || !target.background?.includes('url('))
      target[name] = value.includes('!') ? value.replace(IMPORTANT, '') : value;
  }
  return [
    { selector, declarations: ordinary, rank },
    { selector, declarations: important, rank: rank + IMPORTANT_RANK },
  ].filter(({ declarations }) => Object.keys(declarations).length > 0);
}

function merged(rules: Rule[]): Declarations {
  const declarations: Declarations = {};
  for (const rule of rules.sort((a, b) => a.rank - b.rank)) Object.assign(declarations, rule.declarations);
  return declarations;
}

/** Where it cannot be told whether a rule applies, one that brings text to light is taken to apply. */
function onlyShows({ display, visibility, opacity, background, color }: Declarations): boolean {
  if (display === 'none' || visibility === 'hidden' || opacity === '0') return false;
  return (display ?? visibility ?? opacity ?? (color ? undefined : background)) !== undefined;
}
