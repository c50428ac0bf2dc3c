import { isSameColour, WHITE } from '../documents/markdown/colours.ts';
import { points } from '../documents/markdown/decoration.ts';
import { webAddress, type TextStyle } from '../documents/markdown/paragraph.ts';
import type { PageElement } from './selectors.ts';
import { NOTHING_DECLARED, type Declarations } from './style-sheet.ts';

/** How the text inside an element looks. */
export interface Appearance extends TextStyle {
  /** Hidden along with everything inside it. In the other ways of hiding, an inner element can show again. */
  isRemoved?: boolean;
  isInvisible?: boolean;
  isTiny?: boolean;
  colour?: string | undefined;
  /** Undefined where it is not known. */
  background?: string | undefined;
  /** Whether this element or one around it has a background, or a class that could give it one. */
  mayBePainted?: boolean;
}

/** What is known about the page as a whole. */
export interface PageTraits {
  hasScripts: boolean;
  /** A style sheet that is not at hand may put any colour behind any text. */
  lacksStyles: boolean;
}

const BY_TAG = new Map<string, TextStyle>([
  ['b', { bold: true }],
  ['strong', { bold: true }],
  ['i', { italic: true }],
  ['em', { italic: true }],
  ['s', { struck: true }],
  ['del', { struck: true }],
  ['strike', { struck: true }],
  ['code', { code: true }],
  ['sup', { shift: 'super' }],
  ['sub', { shift: 'sub' }],
]);
const STYLING_TAGS = new Set(['a', 'font', 'body']);

/** Text that is moved this far to the left or up is meant to be off the screen. */
const OFF_SCREEN_PT = -700;
const SMALLEST_LEGIBLE_PT = 1;

export function appearanceOf(
  { name, attributes }: PageElement,
  css: Declarations,
  outer: Appearance,
  page: PageTraits,
): Appearance {
  // Most elements change nothing, and a page has tens of thousands.
  const isPlain = css === NOTHING_DECLARED && !BY_TAG.has(name) && !STYLING_TAGS.has(name);
  const mayBePainted =
    page.lacksStyles && !outer.mayBePainted && (attributes.class ?? attributes.id) !== undefined;
  if (
    isPlain &&
    !mayBePainted &&
    (attributes.hidden ?? attributes.bgcolor ?? attributes.background) === undefined
  )
    return outer;
  const look: Appearance = { ...outer, ...BY_TAG.get(name) };
  if (name === 'a') look.link = webAddress(attributes.href);
  if (css['text-decoration']?.includes('line-through')) look.struck = true;
  else if (css['text-decoration'] && !outer.struck) look.struck = false;
  if (css['vertical-align'] === 'super' || css['vertical-align'] === 'sub')
    look.shift = css['vertical-align'];
  if (css['font-weight'] === 'normal') look.bold = false;
  const font = css['font-family'] ?? attributes.face;
  if (font) look.font = font.split(',')[0]?.replace(/['"]/g, '').trim();

  const colour =
    css.color ?? (name === 'font' ? attributes.color : name === 'body' ? attributes.text : undefined);
  const background = css.background ?? attributes.background ?? attributes.bgcolor;
  if (colour ?? name === 'a') look.colour = colour;
  if (background && background !== 'transparent' && background !== 'none') look.background = background;
  else if (page.lacksStyles || css.position === 'absolute' || css.position === 'fixed')
    look.background = undefined;
  // Text over a picture that is placed behind it has the colour of no background that is known here.
  if (!background && css.position === 'relative') look.background = undefined;

  // A page often hides its whole body until a script has run.
  if (name !== 'html' && name !== 'body') {
    look.isRemoved ||= isRemoved(attributes.hidden, css, page);
    if (css.visibility) look.isInvisible = css.visibility === 'hidden' || css.visibility === 'collapse';
    if (css['font-size']) look.isTiny = isTiny(css['font-size']);
  }
  look.hidden =
    look.isRemoved || look.isInvisible || look.isTiny || isSameColour(look.colour, look.background);
  look.mayBePainted ||= mayBePainted || Boolean(background) || css.position !== undefined;
  look.mayBeHidden = !look.mayBePainted && isSameColour(look.colour, WHITE);
  return look;
}

function isRemoved(hidden: string | undefined, css: Declarations, page: PageTraits): boolean {
  if (css.display ? css.display === 'none' : hidden !== undefined && hidden !== 'until-found') return true;
  const offsets =
    css.position && css.position !== 'static'
      ? [css.left, css.top, css['text-indent']]
      : [css['text-indent']];
  if (offsets.some((offset) => offset && (points(offset) ?? 0) < OFF_SCREEN_PT)) return true;
  // Scripts and animations fade text in and unfold it, so only on a still page do these hide it for good.
  if (page.hasScripts || css.transition || css.animation) return false;
  const isFlat = css.overflow === 'hidden' && (points(css.height) === 0 || points(css['max-height']) === 0);
  return isFlat || (css.opacity !== undefined && parseFloat(css.opacity) === 0);
}

function isTiny(size: string): boolean {
  return parseFloat(size) === 0 || (points(size) ?? Infinity) <= SMALLEST_LEGIBLE_PT;
}
