import { heic, heicEdits, heicGrid } from '../../../../test/fixtures/pictures.ts';
import { drawTiles } from './heic-tiles.ts';
import { HeifPicture } from './heif-picture.ts';

const { crop, mirror, turn } = heicEdits;

/** Whether the tiles give the very pixels that decoding the whole gives, or null if they are not used. */
async function tilesMatchWhole(file: Buffer, hasSpareCore = false): Promise<boolean | null> {
  using picture = new HeifPicture(file, 0);
  const { width, height } = picture.size;
  const newCanvas = () =>
    ({ width, height, channels: 3, pixels: Buffer.from(new SharedArrayBuffer(width * height * 3)) }) as const;
  const [canvas, whole] = [newCanvas(), newCanvas()];
  if (!(await drawTiles(picture, { file, index: 0, canvas }, hasSpareCore))) return null;
  picture.drawWhole(whole);
  return canvas.pixels.equals(whole.pixels);
}

describe("a HEIC's tiles", () => {
  it.each([0, 1, 2, 3])('are put in place after %i quarter turns, mirrored and cropped', async (turns) => {
    for (const mirrored of [[], [mirror(0)], [mirror(1)]]) {
      const edits = [turn(turns), ...mirrored];
      for (const all of [edits, [crop(262, 130, 6, 4), ...edits], [...edits, crop(40, 20, 31, 41)]])
        expect(await tilesMatchWhole(heicGrid(302, 154, all))).toBe(true);
    }
  });

  it('give the same picture on two threads', async () => {
    expect(await tilesMatchWhole(heicGrid(1800, 1200, [turn(3)]), true)).toBe(true);
  });

  it('are not used when there is only one, or when one is lost', async () => {
    expect(await tilesMatchWhole(heic())).toBeNull();
    expect(await tilesMatchWhole(heicGrid(1800, 1200).subarray(0, -40), true)).toBeNull();
  });
});
