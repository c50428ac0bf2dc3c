import { parse, SelectorType, type Selector } from 'css-what';
import { keysOf, matches, specificity, type PageElement } from './selectors.ts';

export type Declarations = Partial<Record<string, string>>;

export const NOTHING_DECLARED: Declarations = {};

interface Declared {
  ordinary?: Declarations;
  important?: Declarations;
}

interface Ranked {
  declarations: Declarations;
  /** The higher rank wins. */
  rank: number;
}

interface Rule extends Ranked {
  selector: Selector[];
  ancestors: string[];
  onlyShows: boolean;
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
const LONGHANDS = new Map([
  ['text-decoration-line', 'text-decoration'],
  ['list-style-type', 'list-style'],
  ['background-color', 'background'],
  ['background-image', 'background'],
]);
const COMMENT = /\/\*[^]*?(?:\*\/|$)|<!--|-->/g;
/** The page is read as a wide screen shows it. */
const APPLIES = /^@(?:layer|supports|media(?![^]*(?:print|speech|max-(?:device-)?width|prefers-|\bnot\b)))/i;
const IMPORTANT = /!\s*important/i;
/** Ranks are built from importance, then specificity, then order. */
const [IMPORTANT_RANK, INLINE_RANK, SPECIFICITY_RANK] = [2 ** 52, 2 ** 51, 2 ** 24];
/** Matching takes time for every rule that an element could meet. */
const MOST_RULES_PER_KEY = 500;

/** The rules of a page's style sheets, as far as they bear on its text. */
export class StyleSheet {
  readonly #rules = new Map<string, Rule[]>();
  #count = 0;
  readonly #rulesBefore = new Map<string, Rule[]>();
  /** How many of the open elements have each key. */
  readonly #openKeys = new Map<string, number>();
  readonly #isOpen = (key: string) => Boolean(this.#openKeys.get(key));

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

  /** Gives what the style sheets and its `style` attribute declare for an element. It must be left again. */
  enter(element: PageElement): Declarations {
    const rules = this.#matching(element, this.#rules);
    for (const key of element.keys) this.#openKeys.set(key, (this.#openKeys.get(key) ?? 0) + 1);
    const { style } = element.attributes;
    return merged(style ? [...rules, ...weighed(declarationsIn(style), INLINE_RANK)] : rules);
  }

  leave({ keys }: PageElement): void {
    for (const key of keys) this.#openKeys.set(key, (this.#openKeys.get(key) ?? 1) - 1);
  }

  /** What is declared for the text that `::before` puts in front of an element. */
  declaredBefore(element: PageElement): Declarations {
    return merged(this.#matching(element, this.#rulesBefore));
  }

  #matching(element: PageElement, index: Map<string, Rule[]>): Ranked[] {
    const found: Ranked[] = [];
    for (const key of element.keys) {
      for (const rule of index.get(key) ?? []) {
        // Most rules fail on an ancestor, which is found out here without climbing the tree.
        if (rule.ancestors.every(this.#isOpen) && matches(rule.selector, element, rule.onlyShows))
          found.push(rule);
      }
    }
    return found;
  }

  #addRule(selectors: string, body: string): void {
    const declared = declarationsIn(body);
    if (!declared.ordinary && !declared.important) return;
    for (const whole of parseSelectors(selectors)) {
      const last = whole.at(-1);
      const isBefore = last !== undefined && 'name' in last && last.name === 'before';
      if (isBefore ? !body.includes('counter') : last?.type === SelectorType.PseudoElement) continue;
      const selector = isBefore ? whole.slice(0, -1) : whole;
      const { own, ancestors } = keysOf(selector);
      const index = isBefore ? this.#rulesBefore : this.#rules;
      const rules = index.get(own) ?? [];
      if (rules.length >= MOST_RULES_PER_KEY) continue;
      for (const ranked of weighed(declared, specificity(selector) * SPECIFICITY_RANK + this.#count++)) {
        rules.push({ ...ranked, selector, ancestors, onlyShows: onlyShows(ranked.declarations) });
      }
      index.set(own, rules);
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

function declarationsIn(body: string): Declared {
  const declared: Declared = {};
  for (const declaration of body.split(';')) {
    const colon = declaration.indexOf(':');
    const statedName = declaration.slice(0, colon).trim().toLowerCase();
    const name = LONGHANDS.get(statedName) ?? statedName;
    if (!PROPERTIES.has(name)) continue;
    const [stated = '', priority] = declaration.slice(colon + 1).split(IMPORTANT);
    const target = (declared[priority === undefined ? 'ordinary' : 'important'] ??= {});
    // A picture lies over the colour, whichever is declared first.
    if (name === 'background' && target.background?.includes('url(')) continue;
    target[name] =
      name === 'content' || name.startsWith('counter') ? stated.trim() : stated.trim().toLowerCase();
  }
  return declared;
}

function weighed({ ordinary, important }: Declared, rank: number): Ranked[] {
  return [
    ...(ordinary ? [{ declarations: ordinary, rank }] : []),
    ...(important ? [{ declarations: important, rank: rank + IMPORTANT_RANK }] : []),
  ];
}

function merged(rules: Ranked[]): Declarations {
  if (rules.length < 2) return rules[0]?.declarations ?? NOTHING_DECLARED;
  const declarations: Declarations = {};
  for (const rule of rules.sort((a, b) => a.rank - b.rank)) Object.assign(declarations, rule.declarations);
  return declarations;
}

/** Where it cannot be told whether a rule applies, one that brings text to light is taken to apply. */
function onlyShows({ display, visibility, opacity, background, color }: Declarations): boolean {
  if (display === 'none' || visibility === 'hidden' || opacity === '0') return false;
  return (display ?? visibility ?? opacity ?? (color ? undefined : background)) !== undefined;
}
