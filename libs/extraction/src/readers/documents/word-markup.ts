import { shiftDigits, type Shift } from '../shift-digits.ts';
import { attributeOf, elements, flatText } from './markup.ts';
import { EQUATION, linearEquation } from './office-math.ts';

/** From one of a run's properties to the start of the run's text. */
const UP_TO_TEXT = String.raw`(?:<[^<>]*/>)*</w:rPr>(?:<w:lastRenderedPageBreak/>)?<w:t(?: [^<>]*)?>`;
const SHIFTED_RUN = new RegExp(`(<w:vertAlign w:val="(super|sub)script" ?/>${UP_TO_TEXT})([^<]*)`, 'g');
const HIDDEN_RUN = new RegExp(`(<w:vanish(?: w:val="(?:1|true|on)")? ?/>${UP_TO_TEXT})[^<]*`, 'g');
const FORM_FIELD = /<w:fldChar w:fldCharType="begin"[^<>]*><w:ffData>[^]*?(?:<\/w:fldChar>|$)/g;

/** The converter drops the table rows that these wrap, and writes bookmarks as HTML. */
const WRAPPERS = /<\/?w:(?:sdt|sdtContent|customXml|ins|moveTo|bookmarkStart)(?: [^<>]*)?>/g;

/** What the Symbol font and Wingdings draw for the codes that carry meaning. */
const SYMBOLS = new Map([
  [
    'Symbol',
    glyphs(
      'abcdefghijklmnopqrstuvwxyzDFGLPQSWXY-\xa3\xa5\xac\xae\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xd6\xe5',
      'αβχδεφγηιϕκλμνοπθρστυϖωξψζΔΦΓΛΠΘΣΩΞΨ−≤∞←→°±≥×•÷≠≈√∑',
    ),
  ],
  ['Wingdings', glyphs('JLo\xa8\xdf\xe0\xe8\xfb\xfc\xfd\xfe', '☺☹☐☐←→→✗✓☒☑')],
]);

/** Turns what the converter would drop or misread into plain runs of text. */
export function spellOut(xml: string): string {
  return xml
    .replace(elements('w:sdtPr|w:sdtEndPr'), '')
    .replace(WRAPPERS, '')
    .replace(HIDDEN_RUN, '$1')
    .replace(
      SHIFTED_RUN,
      (_run, start: string, shift: Shift, text: string) => start + shiftDigits(text, shift),
    )
    .replace(/<w:noBreakHyphen ?\/>/g, textElement('-'))
    .replace(/<w:sym [^<>]*\/>/g, (symbol) => textElement(symbolText(symbol)))
    .replace(/(?=<w:altChunk )/g, paragraph('(An embedded file stands here, and was not read.)'))
    .replace(elements('w:ruby'), (ruby) => textElement(flatText(ruby.replace(elements('w:rt'), ''))))
    .replace(FORM_FIELD, (field) => textElement(chosenText(field)) + field)
    .replace(EQUATION, (equation) => run(linearEquation(equation)));
}

export function paragraph(text: string): string {
  return `<w:p>${run(text)}</w:p>`;
}

export function run(text: string): string {
  return `<w:r>${textElement(text)}</w:r>`;
}

function textElement(text: string): string {
  return `<w:t xml:space="preserve">${text}</w:t>`;
}

/** The state of a check box, or the choice in a list. */
function chosenText(field: string): string {
  const state = (/<w:(?:checked|result)\b[^<>]*>/.exec(field) ?? /<w:default\b[^<>]*>/.exec(field))?.[0];
  if (field.includes('<w:checkBox>')) return state && !/"(0|false|off)"/.test(state) ? '☒ ' : '☐ ';
  const choice = field.match(/<w:listEntry [^<>]*>/g)?.[Number(attributeOf(state ?? '', 'w:val') ?? 0)];
  return attributeOf(choice ?? '', 'w:val') ?? '';
}

/** A symbol font's codes lie in the private range from F000. Any other code is the character itself. */
function symbolText(symbol: string): string {
  const code = parseInt(attributeOf(symbol, 'w:char') ?? '', 16);
  const font = SYMBOLS.get(attributeOf(symbol, 'w:font') ?? '');
  if (font) return font.get(String.fromCharCode(code & 0xff)) ?? '';
  return code > 0xff && code < 0xd800 ? String.fromCharCode(code) : '';
}

function glyphs(codes: string, drawn: string): Map<string, string> {
  return new Map(Array.from(codes, (code, index) => [code, drawn.charAt(index)]));
}
