import { attributeOf, elements, flatText } from './markup.ts';

export const EQUATION = elements('m:oMathPara|m:oMath');

/** What stands before and after each part of an equation, when it is written on one line. */
const MARKS: Record<string, [string, string]> = {
  num: ['(', ')/'],
  den: ['(', ')'],
  sup: ['^(', ')'],
  sub: ['_(', ')'],
  lim: ['_(', ')'],
  rad: ['√(', ')'],
  deg: ['[', ']'],
  fName: ['', ' '],
  mr: ['[', ']'],
  oMath: [' ', ' '],
};

/** Writes an Office equation the way it would be typed: `(a+1)/b`, `x^2`. */
export function linearEquation(xml: string): string {
  const closers: string[] = [];
  const marked = xml
    .replace(elements('m:naryPr'), (properties) => characterOf(properties, 'chr') ?? '∫')
    .replace(/<\/m:e><m:e>/g, ', ')
    .replace(/<m:d>(?:<m:dPr>[^]*?<\/m:dPr>)?|<\/m:d>/g, (tag) => {
      if (tag === '</m:d>') return closers.pop() ?? '';
      closers.push(characterOf(tag, 'endChr') ?? ')');
      return characterOf(tag, 'begChr') ?? '(';
    })
    .replace(/<(\/?)m:(\w+)>/g, (_tag, slash: string, name: string) => MARKS[name]?.[slash ? 1 : 0] ?? '');
  return flatText(marked)
    .replace(/[_^]\(\)|\[\]/g, '')
    .replace(/([_^/])\((\p{L}|\d+)\)(?![\p{L}\d])/gu, '$1$2');
}

function characterOf(properties: string, name: string): string | undefined {
  return attributeOf(new RegExp(`<m:${name}\\s[^<>]*>`).exec(properties)?.[0] ?? '', 'm:val');
}
