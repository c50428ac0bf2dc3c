import { singleSection } from '../read-text.ts';
import type { Reader } from '../reader.ts';
import { shiftDigits } from '../shift-digits.ts';
import { DocumentPackage } from './document-package.ts';
import { attributeOf, commentText, elements, flatText, moveToParagraphEnd, withMargins } from './markup.ts';

const SHAPE = elements('draw:(?:custom-shape|rect|ellipse|circle|polygon|path|line|connector|caption)');
const OBJECT = /<draw:frame\s[^<>]*><draw:object\s[^<>]*>[^]*?(?:<\/draw:frame>|$)/g;
const HIDDEN_SECTION =
  /<text:section\s[^<>]*text:display="none"[^<>]*(?<!\/)>(?:(?!<text:section\s)[^])*?<\/text:section>/g;
const PLAIN_SPAN = /(<text:span text:style-name="([^"]*)">)([^<]+)/g;
const PARAGRAPH_OR_WRAPPER =
  /<(\/?)(?:(text:[ph])|draw:(?:frame|text-box|a)|text:numbered-paragraph)(?:\s[^<>]*)?(?<!\/)>/g;
const CHECK_BOX = /<field:fieldmark\s[^<>]*FORMCHECKBOX">[^]*?(?:<\/field:fieldmark>|$)/g;

export const readOdt: Reader = async (source, limits) => {
  const document = await DocumentPackage.open(source, limits);
  document.amend(/^content\.xml$/, (xml) => unframe(spellOut(xml, document)));
  const styles = document.readOne('styles.xml');
  const margins = (name: string) => styles.match(elements(`(?:style|loext):${name}(?:-left|-first)?`)) ?? [];
  return singleSection(withMargins([await document.toMarkdown()], margins('header'), margins('footer')));
};

/** Turns what the converter would drop, misread or run together into text and text boxes. */
function spellOut(xml: string, document: DocumentPackage): string {
  return moveToParagraphEnd(xml, elements('office:annotation'), annotationText)
    .replace(HIDDEN_SECTION, '')
    .replace(PLAIN_SPAN, spanRewriter(xml))
    .replace(elements('text:ruby-text'), '')
    .replace(CHECK_BOX, (field) => (field.includes('field:value="true"') ? '☒ ' : '☐ '))
    .replace(OBJECT, (frame) => formulaText(frame, document) ?? frame)
    .replace(/<\/?draw:g(?:\s[^<>]*)?(?<!\/)>/g, '')
    .replace(SHAPE, '<draw:frame><draw:text-box>$2</draw:text-box></draw:frame>');
}

/** The converter reads a box only inside a paragraph, so one that is anchored to the page is unwrapped. */
function unframe(xml: string): string {
  let depth = 0;
  return xml.replace(PARAGRAPH_OR_WRAPPER, (tag, slash: string, paragraph?: string) => {
    if (paragraph) depth += slash ? -1 : 1;
    return paragraph || depth > 0 ? tag : '';
  });
}

function annotationText(annotation: string): string {
  const author = elements('dc:creator').exec(annotation)?.[2];
  return commentText(author, annotation.match(elements('text:p'))?.join('') ?? '');
}

function spanRewriter(xml: string) {
  const definitions = xml.match(elements('style:style')) ?? [];
  const styles = new Map(definitions.map((style) => [attributeOf(style, 'style:name'), style]));
  return (span: string, start: string, name: string, text: string) => {
    const style = styles.get(name) ?? '';
    if (style.includes('text:display="none"')) return start;
    const position = /style:text-position="(?:(sub|-[1-9])|super|[1-9])/.exec(style);
    return position ? start + shiftDigits(text, position[1] ? 'sub' : 'super') : span;
  };
}

/** A formula is an embedded file, which keeps the line that its author typed. */
function formulaText(frame: string, document: DocumentPackage): string | undefined {
  const folder = attributeOf(frame, 'xlink:href')?.replace(/^\.\/|\/$/g, '') ?? '';
  const typed = elements('(?:math:)?annotation').exec(document.readOne(`${folder}/content.xml`));
  return typed ? flatText(typed[0]) : undefined;
}
