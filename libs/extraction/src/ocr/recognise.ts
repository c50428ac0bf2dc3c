import type { Sharp } from 'sharp';
import { type Line, PSM } from 'tesseract.js';
import { type ReadLines, withEngine } from './engine.ts';
import { busiestPart, type GreyImage, toFile, toGreyImage, turned } from './grey-image.ts';
import { legibility } from './legibility.ts';
import { linesToText } from './lines-to-text.ts';
import { levellingTurn } from './skew.ts';

/** The text in a picture, whichever way up it is, or null if none can be read in these languages. */
export async function recognise(image: Sharp, languages: string): Promise<string | null> {
  const grey = await toGreyImage(image);
  return withEngine(languages, async (read) => {
    const upright = toFile(await turned(grey, await uprightTurn(grey, read)));
    // The search for columns can overlook a page's only line.
    for (const mode of [PSM.AUTO, PSM.SINGLE_BLOCK]) {
      const lines = await read(upright, mode);
      if (isText(lines)) return linesToText(lines);
      if (lines.length > 2) break;
    }
    return null;
  });
}

function isText(lines: Line[]): boolean {
  const { sure, share } = legibility(lines);
  return sure >= 20 ? share >= 0.45 : sure >= 4 && share >= 0.75;
}

/** Tries a small part each way up, which is much quicker than misreading the whole. */
async function uprightTurn(image: GreyImage, read: ReadLines): Promise<number> {
  const level = levellingTurn(image);
  // A smudge or a logo may fill the small part.
  const trials = [
    { side: 520, turns: [level, level + 180, level + 90, level - 90, 0] },
    { side: 1000, turns: [level, level + 180] },
  ];
  let best = { degrees: 0, sure: 0 };
  for (const { side, turns } of trials) {
    const part = await busiestPart(image, side);
    for (const degrees of new Set(turns)) {
      const { sure, share } = legibility(await read(toFile(await turned(part, degrees)), PSM.SINGLE_BLOCK));
      if (sure >= 12 && share >= 0.6) return degrees;
      if (sure > best.sure) best = { degrees, sure };
    }
  }
  return best.degrees;
}
