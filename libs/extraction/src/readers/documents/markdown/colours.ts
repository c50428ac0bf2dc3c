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

function channels(colour: string): number[] | undefined {
  const hex = NAMED_COLOURS.get(colour.toLowerCase()) ?? colour.replace(/^#(\w)(\w)(\w)$/, '$1$1$2$2$3$3');
  const inHex = /^#?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(hex);
  if (inHex) return inHex.slice(1).map((pair) => parseInt(pair, 16));
  return /^rgb\( *(\d+)[, ]+(\d+)[, ]+(\d+) *\)$/.exec(colour)?.slice(1).map(Number);
}
