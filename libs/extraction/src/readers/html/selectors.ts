// Matches CSS selectors while a page is still being read, when only what comes before an element is known.
import { AttributeAction, isTraversal, SelectorType, type AttributeSelector, type Selector } from 'css-what';

export type Attributes = Partial<Record<string, string>>;

export interface PageElement {
  name: string;
  attributes: Attributes;
  parent: PageElement | undefined;
  /** Its name, id and classes, as `indexKeys` gives them. */
  keys: string[];
  /** Among its parent's elements, from 1. */
  position: number;
}

/** States that an element is not in when its page has just been opened. */
const PASSING_STATES = /^(hover|focus|active|target|visited)/;
/** Each descendant step can try every ancestor, so the work for one selector needs a bound. */
const MOST_STEPS = 2000;

/** The keys under which the rules that may match an element are kept. */
export function indexKeys(name: string, { id, class: classes }: Attributes): string[] {
  const keys = ['*', name];
  if (id) keys.push(`#${id}`);
  if (classes) for (const it of classes.split(/\s+/)) keys.push(`.${it}`);
  return keys;
}

/** The key of the element that a selector picks, and some keys that its ancestors must have. */
export function keysOf(selector: Selector[]): { own: string; ancestors: string[] } {
  const last = selector.findLastIndex(isTraversal);
  const keys = (parts: Selector[]) => parts.flatMap((part) => keyOf(part) ?? []);
  const own = keys(selector.slice(last + 1));
  const hasSiblings = selector.some(
    ({ type }) => type === SelectorType.Adjacent || type === SelectorType.Sibling,
  );
  return { own: own.at(-1) ?? '*', ancestors: hasSiblings ? [] : keys(selector.slice(0, last + 1)) };
}

function keyOf(part: Selector): string | undefined {
  if (part.type === SelectorType.Tag) return part.name.toLowerCase();
  if (part.type !== SelectorType.Attribute) return undefined;
  if (part.name === 'class' && part.action === AttributeAction.Element) return `.${part.value}`;
  return isId(part) ? `#${part.value}` : undefined;
}

export function specificity(selector: Selector[]): number {
  const weight = (part: Selector) =>
    isId(part)
      ? 10_000
      : part.type === SelectorType.Attribute || part.type === SelectorType.Pseudo
        ? 100
        : Number(part.type === SelectorType.Tag);
  return selector.reduce((sum, part) => sum + weight(part), 0);
}

/** `ifUnknown` is the answer for a part that depends on siblings or on what comes later. */
export function matches(selector: Selector[], subject: PageElement, ifUnknown: boolean): boolean {
  let steps = MOST_STEPS;
  const matchFrom = (index: number, element: PageElement | undefined): boolean => {
    const part = selector[index];
    if (!element || --steps < 0) return false;
    if (!part) return true;
    if (part.type === SelectorType.Child) return matchFrom(index - 1, element.parent);
    if (part.type === SelectorType.Descendant)
      return matchFrom(index - 1, element.parent) || matchFrom(index, element.parent);
    return isTraversal(part)
      ? ifUnknown
      : matchesPart(part, element, ifUnknown) && matchFrom(index - 1, element);
  };
  return matchFrom(selector.length - 1, subject);
}

function matchesPart(part: Selector, element: PageElement, ifUnknown: boolean): boolean {
  if (part.type === SelectorType.Tag) return part.name.toLowerCase() === element.name;
  if (part.type === SelectorType.Attribute)
    return matchesAttribute(part, element.attributes[part.name.toLowerCase()]);
  if (part.type !== SelectorType.Pseudo) return part.type === SelectorType.Universal;
  const { name, data } = part;
  if (Array.isArray(data) && name === 'not')
    return !data.some((inner) => matches(inner, element, !ifUnknown));
  if (Array.isArray(data) && (name === 'is' || name === 'where'))
    return data.some((inner) => matches(inner, element, ifUnknown));
  if (name === 'root') return element.name === 'html';
  if (name === 'first-child') return element.position === 1;
  if (name === 'nth-child' && typeof data === 'string' && /^\d+$/.test(data))
    return element.position === Number(data);
  return ifUnknown && !PASSING_STATES.test(name);
}

function matchesAttribute({ action, value }: AttributeSelector, actual: unknown): boolean {
  if (typeof actual !== 'string') return false;
  switch (action) {
    case AttributeAction.Exists:
      return true;
    case AttributeAction.Element:
      return actual.includes(value) && actual.split(/\s+/).includes(value);
    case AttributeAction.Any:
      return actual.includes(value);
    case AttributeAction.Start:
    case AttributeAction.Hyphen:
      return actual.startsWith(value);
    case AttributeAction.End:
      return actual.endsWith(value);
    default:
      return actual === value;
  }
}

function isId(part: Selector): boolean {
  return part.type === SelectorType.Attribute && part.name === 'id' && part.action === AttributeAction.Equals;
}
