import { singleSection } from '../read-text.ts';
import type { Reader } from '../reader.ts';
import { shiftDigits } from '../shift-digits.ts';
import { DocumentPackage } from './document-package.ts';
import { commentText, elements, withMargins } from './markup.ts';
import { linearEquation } from './office-math.ts';

const SLIDES = /^ppt\/slides\/[^/]+\.xml$/i;
const SHIFTED_RUN = /(\sbaseline="(-?)[1-9][^<>]*>(?:<(?!a:t>|\/a:[pr]>)[^<>]*>)*<a:t>)([^<]*)/g;

/** The converter runs all slides together, so each is given a first line to split its output at. */
const SLIDE_START = 'slidestart7c1e94b0';
const SLIDE_START_LINE = new RegExp(`^.*${SLIDE_START}(hidden)?.*\\n*`, 'gm');

export const readPptx: Reader = async (source, limits) => {
  const deck = await DocumentPackage.open(source, limits);
  const footers = deck.read(SLIDES).flatMap(footersOf);
  deck.amend(SLIDES, (xml, name) => markStart(withComments(spellOut(xml), commentsOn(name, deck))));
  let slides = 0;
  const markdown = (await deck.toMarkdown())
    .replace(
      SLIDE_START_LINE,
      (_line, hidden?: string) => `[Slide ${++slides}${hidden ? ', hidden' : ''}]\n\n`,
    )
    // Notes are the only thing that the converter quotes.
    .replace(/\n\n> /g, '\n\nSpeaker notes:\n> ');
  return singleSection(withMargins([markdown], [], footers));
};

function markStart(slide: string): string {
  const isHidden = /<p:sld\s[^<>]*\bshow="(0|false)"/.test(slide);
  const mark = textShape(SLIDE_START + (isHidden ? 'hidden' : ''), '<p:ph type="title"/>');
  return slide.replace('<p:spTree>', `<p:spTree>${mark}`);
}

function footersOf(slide: string): string[] {
  if (!slide.includes('type="ftr"')) return [];
  return slide.match(elements('p:sp'))?.filter((shape) => shape.includes('type="ftr"')) ?? [];
}

function commentsOn(slideName: string, deck: DocumentPackage): string[] {
  const relations = deck.readOne(slideName.replace(/[^/]+$/, '_rels/$&.rels'));
  const parts = relations.match(/comments\/[^/"]+\.xml/g) ?? [];
  return parts.flatMap((part) => deck.readOne(`ppt/${part}`).match(elements('p:text|p188:txBody')) ?? []);
}

function withComments(slide: string, comments: string[]): string {
  const shapes = comments.map((comment) => textShape(commentText(undefined, comment)));
  return slide.replace('</p:spTree>', (end) => shapes.join('') + end);
}

/** Turns what the converter would drop or misread into plain runs of text. */
function spellOut(slide: string): string {
  return slide
    .replace(SHIFTED_RUN, (_run, start: string, minus: string, text: string) => {
      return start + shiftDigits(text, minus ? 'sub' : 'super');
    })
    .replace(elements('mc:AlternateContent'), (choices) => {
      // A shape with an equation comes with a picture of itself, which the converter would take instead.
      if (!choices.includes('<a14:m')) return choices;
      const [, , shape = ''] = elements('mc:Choice').exec(choices) ?? [];
      return shape.replace(elements('a14:m'), (equation) => run(linearEquation(equation)));
    });
}

function textShape(text: string, placeholder = ''): string {
  return (
    `<p:sp><p:nvSpPr><p:cNvPr id="0" name=""/><p:cNvSpPr/><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr>` +
    `<p:txBody><a:p>${run(text)}</a:p></p:txBody></p:sp>`
  );
}

function run(text: string): string {
  return `<a:r><a:t>${text}</a:t></a:r>`;
}
