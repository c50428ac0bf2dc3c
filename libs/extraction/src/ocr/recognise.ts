import type { Sharp } from 'sharp';
import { chooseEngine, type OcrSettings } from './engine.ts';
import { busiestPart, type GreyImage, toFile, toGreyImage, turned, withoutEmptySpace } from './grey-image.ts';
import { isRightWayUp, isText, legibility } from './legibility.ts';
import { Mode, type ReadLines } from './line.ts';
import { linesToText } from './lines-to-text.ts';
import { levellingTurn } from './skew.ts';

/** A page whose lines slope no more than this is seldom upside down, so it is read at once, without a trial. */
const NEARLY_LEVEL_DEGREES = 5;
/** The sides of the squares that are read on trial. A smudge or a logo may fill the small one. */
const [SMALL_TRIAL_PX, LARGE_TRIAL_PX] = [520, 1000];
/** The search for columns can overlook the text of a page that has this few lines. */
const FEW_LINES = 2;

/** The text in a picture, whichever way up it is, or null if none can be read in these languages. */
export async function recognise(image: Sharp, settings: OcrSettings): Promise<string | null> {
  const grey = await withoutEmptySpace(await toGreyImage(image));
  const read = chooseEngine(settings);
  const readPage = async (degrees: number, mode: Mode) => read(toFile(await turned(grey, degrees)), mode);

  const level = levellingTurn(grey);
  const asItLies = Math.abs(level) <= NEARLY_LEVEL_DEGREES ? await readPage(level, Mode.columns) : undefined;
  const degrees = asItLies && isRightWayUp(asItLies) ? level : await uprightTurn(grey, level, read);
  let lines = asItLies && degrees === level ? asItLies : await readPage(degrees, Mode.columns);
  if (!isText(lines) && lines.length <= FEW_LINES) lines = await readPage(degrees, Mode.block);
  return isText(lines) ? linesToText(lines) : null;
}

/** Tries a small part each way up, which is much quicker than misreading the whole. */
async function uprightTurn(image: GreyImage, level: number, read: ReadLines): Promise<number> {
  const trials = [
    { side: SMALL_TRIAL_PX, turns: [level, level + 180, level + 90, level - 90, 0] },
    { side: LARGE_TRIAL_PX, turns: [level, level + 180] },
  ];
  let best = { degrees: 0, sure: 0 };
  for (const { side, turns } of trials) {
    const part = await busiestPart(image, side);
    for (const degrees of new Set(turns)) {
      const lines = await read(toFile(await turned(part, degrees)), Mode.block);
      if (isRightWayUp(lines)) return degrees;
      const { sure } = legibility(lines);
      if (sure > best.sure) best = { degrees, sure };
    }
    // A larger square would hold nothing more.
    if (side >= Math.max(image.width, image.height)) break;
  }
  return best.degrees;
}
