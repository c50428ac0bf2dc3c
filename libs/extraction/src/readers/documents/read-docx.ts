import { singleSection } from '../read-text.ts';
import type { Reader } from '../reader.ts';
import { shiftDigits, type Shift } from '../shift-digits.ts';
import { DocumentPackage } from './document-package.ts';
import { attributeOf, commentText, elements, flatText, moveToParagraphEnd, withMargins } from './markup.ts';
import { EQUATION, linearEquation } from './office-math.ts';

const STORIES = /^word\/(document\d*|footnotes|endnotes|header\d*|footer\d*)\.xml$/i;

/** From one of a run's properties to the start of the run's text. */
const UP_TO_TEXT = String.raw`(?:<[^<>]*/>)*</w:rPr>(?:<w:lastRenderedPageBreak/>)?<w:t(?: [^<>]*)?>`;
const SHIFTED_RUN = new RegExp(`(<w:vertAlign w:val="(super|sub)script" ?/>${UP_TO_TEXT})([^<]*)`, 'g');
const HIDDEN_RUN = new RegExp(`(<w:vanish(?: w:val="(?:1|true|on)")? ?/>${UP_TO_TEXT})[^<]*`, 'g');
const CHECK_BOX = /<w:fldChar w:fldCharType="begin"[^<>]*><w:ffData>[^]*?(?:<\/w:fldChar>|$)/g;
const COMMENT_MARK = /<w:commentReference [^<>]*\/>/;

export const readDocx: Reader = async (source, limits) => {
  const document = await DocumentPackage.open(source, limits);
  const comments = commentsById(document.readOne('word/comments.xml'));
  const commentAt = (mark: string) => run(comments.get(attributeOf(mark, 'w:id')) ?? '');
  document.amend(STORIES, (xml) => moveToParagraphEnd(spellOut(xml), COMMENT_MARK, /<\/w:p>/, commentAt));
  const headers = document.read(/^word\/header\d*\.xml$/i);
  const footers = document.read(/^word\/footer\d*\.xml$/i);
  return singleSection(withMargins(await document.toMarkdown(), headers, footers));
};

/** Turns what the converter would drop or misread into plain runs of text. */
function spellOut(xml: string): string {
  return xml
    .replace(HIDDEN_RUN, '$1')
    .replace(
      SHIFTED_RUN,
      (_run, start: string, shift: Shift, text: string) => start + shiftDigits(text, shift),
    )
    .replace(/<w:noBreakHyphen ?\/>/g, textElement('-'))
    .replace(elements('w:ruby'), (ruby) => textElement(flatText(ruby.replace(elements('w:rt'), ''))))
    .replace(CHECK_BOX, (field) => checkBoxSign(field) + field)
    .replace(EQUATION, (equation) => run(linearEquation(equation)));
}

function checkBoxSign(field: string): string {
  if (!field.includes('<w:checkBox>')) return '';
  const state = /<w:checked\b[^<>]*>/.exec(field) ?? /<w:default\b[^<>]*>/.exec(field);
  return textElement(state && !/"(0|false|off)"/.test(state[0]) ? '☒ ' : '☐ ');
}

function commentsById(xml: string): Map<string | undefined, string> {
  const comments = Array.from(xml.matchAll(elements('w:comment')), ([comment]) => comment);
  return new Map(
    comments.map((it) => [attributeOf(it, 'w:id'), commentText(attributeOf(it, 'w:author'), it)]),
  );
}

function textElement(text: string): string {
  return `<w:t xml:space="preserve">${text}</w:t>`;
}

function run(text: string): string {
  return `<w:r>${textElement(text)}</w:r>`;
}
