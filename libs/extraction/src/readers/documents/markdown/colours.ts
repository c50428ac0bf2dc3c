const NAMED_COLOURS = new Map(
  Object.entries({ white: 'ffffff', black: '000000', red: 'ff0000', yellow: 'ffff00', blue: '0000ff' }),
);

/** Colours that differ by no more than this in red, green and blue, of 255, look the same. */
const LARGEST_UNSEEN_DIFFERENCE = 5;

export const WHITE = 'ffffff';
export const BLACK = '000000';

/** Whether text cannot be told from its background. A colour that is not known hides nothing. */
export function isSameColour(text: string | undefined, background: string | undefined): boolean {
  if (!text || !background) return false;
  const [ink, paper] = [channels(text), channels(background)];
  if (!ink || !paper) return false;
  return ink.every((value, index) => Math.abs(value - (paper[index] ?? 0)) <= LARGEST_UNSEEN_DIFFERENCE);
}

/**
 * How text shows on its own `shading`, or else on the `page`. Once a floating shape has been met, that
 * shape may lie between the text and the page.
 */
export function visibilityOf(
  colour: string | undefined,
  shading: string | undefined,
  page: string | undefined,
  hasBackdrop: boolean,
): { hidden?: true; mayBeHidden?: true } | undefined {
  if (!isSameColour(colour, shading ?? page)) return undefined;
  return hasBackdrop && shading === undefined ? { mayBeHidden: true } : { hidden: true };
}

function channels(colour: string): number[] | undefined {
  const hex = NAMED_COLOURS.get(colour.toLowerCase()) ?? colour.replace(/^#(\w)(\w)(\w)$/, '$1$1$2$2$3$3');
  const inHex = /^#?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(hex);
  if (inHex) return inHex.slice(1).map((pair) => parseInt(pair, 16));
  return /^rgb\( *(\d+)[, ]+(\d+)[, ]+(\d+) *\)$/.exec(colour)?.slice(1).map(Number);
}

/** A lower box is a rule, which hides no line of text. */
const LOWEST_COVER_PT = 6;

/** Whether an empty, opaque rectangle in front of the text is of the kind that people black out or white out with. */
export function isCover(fill: string | undefined, height = 0): boolean {
  return height >= LOWEST_COVER_PT && (isSameColour(fill, BLACK) || isSameColour(fill, WHITE));
}
