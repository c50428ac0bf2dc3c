import { singleSection } from '../read-text.ts';
import type { Reader } from '../reader.ts';
import { shiftDigits } from '../shift-digits.ts';
import { DocumentPackage } from './document-package.ts';
import { elements } from './markup.ts';
import { linearEquation } from './office-math.ts';

const SLIDES = /^ppt\/slides\/[^/]+\.xml$/i;
const SHIFTED_RUN = /(\sbaseline="(-?)[1-9][^<>]*>(?:<(?!a:t>|\/a:[pr]>)[^<>]*>)*<a:t>)([^<]*)/g;

/** The converter runs all slides together, so each is given a first line to split its output at. */
const SLIDE_START = 'slidestart7c1e94b0';
const SLIDE_START_LINE = new RegExp(`^.*${SLIDE_START}(hidden)?.*\\n*`, 'gm');

export const readPptx: Reader = async (source, limits) => {
  const deck = await DocumentPackage.open(source, limits);
  deck.amend(SLIDES, (xml) => markStart(spellOut(xml)));
  let slides = 0;
  const markdown = (await deck.toMarkdown())
    .replace(
      SLIDE_START_LINE,
      (_line, hidden?: string) => `[Slide ${++slides}${hidden ? ', hidden' : ''}]\n\n`,
    )
    // Notes are the only thing that the converter quotes.
    .replace(/\n\n> /g, '\n\nSpeaker notes:\n> ');
  return singleSection([markdown]);
};

function markStart(slide: string): string {
  const isHidden = /<p:sld\s[^<>]*\bshow="(0|false)"/.test(slide);
  const shape =
    '<p:sp><p:nvSpPr><p:cNvPr id="0" name=""/><p:cNvSpPr/><p:nvPr><p:ph type="title"/></p:nvPr></p:nvSpPr>' +
    `<p:txBody><a:p>${run(SLIDE_START + (isHidden ? 'hidden' : ''))}</a:p></p:txBody></p:sp>`;
  return slide.replace('<p:spTree>', `<p:spTree>${shape}`);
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

function run(text: string): string {
  return `<a:r><a:t>${text}</a:t></a:r>`;
}
