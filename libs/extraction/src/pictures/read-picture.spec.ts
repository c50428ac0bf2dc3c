import sharp from 'sharp';
import { cornersOf, frames, heic, noise, quarters, UPRIGHT } from '../../../../test/fixtures/pictures.ts';
import { extractionOf, taskContext, withSource } from '../../../../test/fixtures/reading.ts';
import { renderPage } from '../reading/render-page.ts';

async function read(picture: Uint8Array | Promise<Uint8Array>) {
  const { image, pixelPages } = await extractionOf(await picture);
  const [sent, thumbnail] = await Promise.all(
    [image.model, image.thumbnail].map((it) => sharp(it.bytes).metadata()),
  );
  return { ...image, pixelPages, sent, small: thumbnail, corners: await cornersOf(image.model.bytes) };
}

async function frameOf(picture: Uint8Array, page: number) {
  const { model } = await withSource(picture, 'file', (source) =>
    renderPage({ source, page }, taskContext()),
  );
  return cornersOf(model.bytes);
}

it.each(['png', 'jpeg', 'webp', 'gif', 'avif', 'tiff'] as const)(
  'sends a %s as PNG or JPEG',
  async (format) => {
    const { model, sent, ...facts } = await read(quarters().toFormat(format).toBuffer());
    expect(facts).toMatchObject({ width: 128, height: 64, frames: 1, corners: UPRIGHT });
    expect(sent).toMatchObject({ width: 128, height: 64, format: expect.stringMatching(/^(png|jpeg)$/) });
    expect(model.mimeType).toBe(`image/${sent.format}`);
  },
);

it.each([
  [1, ['red', 'green', 'blue', 'yellow']],
  [2, ['green', 'red', 'yellow', 'blue']],
  [3, ['yellow', 'blue', 'green', 'red']],
  [4, ['blue', 'yellow', 'red', 'green']],
  [5, ['red', 'blue', 'green', 'yellow']],
  [6, ['blue', 'red', 'yellow', 'green']],
  [7, ['yellow', 'green', 'blue', 'red']],
  [8, ['green', 'yellow', 'red', 'blue']],
])('turns a photo with orientation %d upright', async (orientation, corners) => {
  const size = orientation > 4 ? { width: 64, height: 128 } : { width: 128, height: 64 };
  const picture = await read(quarters().withMetadata({ orientation }).jpeg().toBuffer());
  expect(picture).toMatchObject({ ...size, corners, sent: size });
  expect(await cornersOf(picture.thumbnail.bytes)).toEqual(corners);
});

it.each(['jpeg', 'png', 'webp'] as const)('sends on no place or other metadata of a %s', async (format) => {
  const photo = await quarters()
    .withExif({ IFD0: { Make: 'Tracer' }, IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 3230/100' } })
    .withXmp('<x:xmpmeta xmlns:x="adobe:ns:meta/">Tracer</x:xmpmeta>')
    .withIccProfile('p3')
    .toFormat(format)
    .toBuffer();
  expect((await sharp(photo).metadata()).exif.includes('Tracer')).toBe(true);
  const { sent, small } = await read(photo);
  for (const { exif, xmp, icc, iptc, comments } of [sent, small]) {
    expect([exif, xmp, icc, iptc, comments].filter(Boolean)).toEqual([]);
  }
});

it.each([
  ['Display P3', () => quarters().withIccProfile('p3').png()],
  ['Display P3 with alpha', () => quarters().ensureAlpha().withIccProfile('p3').png()],
  ['16 bits', () => quarters().toColourspace('rgb16').png()],
  ['16 bits and a profile', () => quarters().toColourspace('rgb16').withIccProfile('p3').png()],
])('keeps the colours of a picture in %s', async (_space, make) => {
  const { model, sent } = await read(make().toBuffer());
  expect(sent).toMatchObject({ space: 'srgb', depth: 'uchar', channels: 3 });
  expect(await cornersOf(model.bytes, 4)).toEqual(UPRIGHT);
});

it.each(['jpeg', 'tiff'] as const)('converts a CMYK %s', async (format) => {
  const picture = await quarters().withIccProfile('cmyk').toColourspace('cmyk').toFormat(format).toBuffer();
  expect(await sharp(picture).metadata()).toMatchObject({ space: 'cmyk' });
  const { model, sent } = await read(picture);
  expect(sent).toMatchObject({ space: 'srgb', channels: 3 });
  // Inks cannot reach a screen's colours.
  expect(await cornersOf(model.bytes, 100)).toEqual(UPRIGHT);
});

it.each(['png', 'webp'] as const)('puts the transparency of a %s on white', async (format) => {
  const margin = { right: 30, background: { r: 0, g: 0, b: 0, alpha: 0 } };
  const { corners, sent } = await read(
    quarters()
      .extract({ left: 0, top: 0, width: 30, height: 30 })
      .ensureAlpha()
      .extend(margin)
      .toFormat(format)
      .toBuffer(),
  );
  expect(corners).toEqual(['red', 'white', 'red', 'white']);
  expect(sent.hasAlpha).toBe(false);
});

it('scales a large photo down, within what providers take', async () => {
  const { model, ...facts } = await read(noise(1700, 1700).png({ compressionLevel: 0 }).toBuffer());
  expect(facts).toMatchObject({ width: 1700, sent: { width: 1568, height: 1568 }, small: { width: 320 } });
  expect(model.mimeType).toBe('image/jpeg');
  expect(model.bytes.length).toBeLessThan(3_500_000);
});

it.each([
  [20_000, 4, 1568, 11],
  [2, 9000, 11, 1568],
  [1, 1, 1, 1],
])('sends a picture of %d by %d as %d by %d', async (width, height, sentWidth, sentHeight) => {
  const picture = await read(quarters(width, height).png().toBuffer());
  expect(picture).toMatchObject({ width, height, sent: { width: sentWidth, height: sentHeight } });
});

it.each([
  ['gif', [1]],
  ['webp', [1]],
  ['tiff', [1, 2, 3]],
] as const)('counts the frames of a %s, and shows any of them', async (format, pixelPages) => {
  const picture = await (await frames('red', 'green', 'blue')).toFormat(format).toBuffer();
  const first = { width: 40, height: 30, frames: 3, pixelPages, corners: Array(4).fill('red') };
  expect(await read(picture)).toMatchObject(first);
  expect(await frameOf(picture, 3)).toEqual(Array(4).fill('blue'));
});

it('opens a JPEG that lacks its last bytes', async () => {
  expect(await read((await quarters().jpeg().toBuffer()).subarray(0, -4))).toMatchObject({
    corners: UPRIGHT,
  });
});

it('refuses a picture past the limit on pixels', async () => {
  for (const picture of [await quarters().png().toBuffer(), heic()]) {
    await expect(extractionOf(picture, { limits: { megapixels: 0.008 } })).rejects.toThrow('too_large');
    expect((await extractionOf(picture, { limits: { megapixels: 0.009 } })).image.width).toBe(128);
  }
});

describe('a HEIC', () => {
  const TURNED = ['green', 'yellow', 'red', 'blue'];

  it('is turned as its container says', async () => {
    expect(await read(heic())).toMatchObject({ width: 128, height: 64, corners: UPRIGHT });
    expect(await read(heic({ turns: [1] }))).toMatchObject({ width: 64, height: 128, corners: TURNED });
  });

  it('shows its primary picture first', async () => {
    const picture = heic({ turns: [0, 1, 2], primary: 1 });
    expect(await read(picture)).toMatchObject({ width: 64, frames: 3, corners: TURNED });
    expect(await frameOf(picture, 2)).toEqual(UPRIGHT);
    expect(await frameOf(picture, 3)).toEqual(UPRIGHT.toReversed());
  });

  it('is converted from its colour profile', async () => {
    const { icc } = await sharp(await quarters().withIccProfile('p3').png().toBuffer()).metadata();
    const { model } = await read(heic({ profile: icc }));
    const [red, green] = await sharp(model.bytes).raw().toBuffer();
    // The same numbers mean a purer red in Display P3 than 220, 30, 30.
    expect(red).toBeGreaterThan(235);
    expect(green).toBeLessThan(10);
  });
});
