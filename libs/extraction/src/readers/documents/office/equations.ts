import { oneLine } from '../markdown/findings.ts';
import type { XmlElement } from '../xml.ts';

/** What stands before and after each part of an equation, when it is written on one line. */
const MARKS = new Map<string, [string, string]>([
  ['num', ['(', ')/']],
  ['den', ['(', ')']],
  ['sup', ['^(', ')']],
  ['sub', ['_(', ')']],
  ['lim', ['_(', ')']],
  ['rad', ['√(', ')']],
  ['deg', ['[', ']']],
  ['fName', ['', ' ']],
  ['mr', ['[', ']']],
  ['oMath', [' ', ' ']],
]);

/** Writes an Office equation the way it would be typed: `(a+1)/b`, `x^2`. */
export function linearEquation(equation: XmlElement): string {
  return oneLine(spell(equation))
    .replace(/[_^]\(\)|\[\]/g, '')
    .replace(/([_^/])\((\p{L}|\d+)\)(?![\p{L}\d])/gu, '$1$2');
}

function spell(element: XmlElement): string {
  if (element.name === 't') return element.text;
  if (element.name === 'del') return '';
  const inside = element.elements
    .map((part, index, all) => (part.name === 'e' && all[index - 1]?.name === 'e' ? ', ' : '') + spell(part))
    .join('');
  const [before, after] = marksAround(element);
  return before + inside + after;
}

function marksAround(element: XmlElement): [string, string] {
  const properties = element.child(`${element.name}Pr`);
  if (element.name === 'nary') return [properties?.value('chr') ?? '∫', ''];
  if (element.name === 'acc') return ['', properties?.value('chr') ?? '\u0302'];
  if (element.name === 'bar') return ['', '\u0305'];
  if (element.name === 'd') return [properties?.value('begChr') ?? '(', properties?.value('endChr') ?? ')'];
  return MARKS.get(element.name) ?? ['', ''];
}
