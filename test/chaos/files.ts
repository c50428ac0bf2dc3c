import { PDFDocument } from 'pdf-lib';
import sharp from 'sharp';
import { scannedPdf } from '../fixtures/pdf.ts';
import type { Dice } from './dice.ts';

/** In every name, content and message of a run, and so the thing to look for where none may be. */
export const MARKER = 'zanzibar';

export interface TestFile {
  name: string;
  bytes: Uint8Array;
}

const MAKERS = {
  txt: (words: string, dice: Dice) => Buffer.from(`${words}\n`.repeat(1 + dice.below(400))),
  log: (words: string, dice: Dice) => Buffer.from(`${words}\n`.repeat(1 + dice.below(6000))),
  csv: (words: string, dice: Dice) =>
    Buffer.from(`item,count\n${`${words},12\n`.repeat(1 + dice.below(400))}`),
  png(_words: string, dice: Dice) {
    const background = { r: dice.below(256), g: dice.below(256), b: dice.below(256) };
    return sharp({ create: { width: 100 + dice.below(900), height: 400, channels: 3, background } })
      .png()
      .toBuffer();
  },
  async pdf(words: string, dice: Dice) {
    const document = await PDFDocument.create({ updateMetadata: false });
    for (let pages = dice.below(6); pages >= 0; pages--)
      document.addPage().drawText(words, { x: 50, y: 700, size: 11 });
    return document.save();
  },
};

export async function makeFile(dice: Dice): Promise<TestFile> {
  const words = `The ${MARKER} shipment number ${dice.below(2 ** 31)}`;
  // Scans are rare, because OCR is slow.
  if (dice.below(30) === 0) return { name: `${MARKER}.scan.pdf`, bytes: await scannedPdf([words]) };
  const extension = dice.pick(Object.keys(MAKERS));
  const bytes = await MAKERS[extension](words, dice);
  return { name: `${MARKER}.${extension}`, bytes };
}
