import { encode } from 'bmp-ts';
import sharp from 'sharp';
import { cornersOf, frames, heic, noise, quarters, UPRIGHT } from '../../../../test/fixtures/pictures.ts';
import {
  detectionOf,
  extractionOf,
  taskContext,
  textOf,
  withFile,
  withSource,
} from '../../../../test/fixtures/reading.ts';
import { renderPage } from '../reading/render-page.ts';

async function read(picture: Uint8Array | Promise<Uint8Array>) {
  const { image, pixelPages, warnings } = await extractionOf(await picture);
  const [sent, thumbnail] = await Promise.all(
    [image.model, image.thumbnail].map((it) => sharp(it.bytes).metadata()),
  );
  return {
    ...image,
    pixelPages,
    warnings,
    sent,
    small: thumbnail,
    corners: await cornersOf(image.model.bytes),
  };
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
    expect(facts).toMatchObject({ width: 128, height: 64, frames: 1, corners: UPRIGHT, warnings: [] });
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

describe('a picture that is cut short', () => {
  const damaged = [expect.objectContaining({ code: 'damaged' })];
  const firstHalf = (bytes: Buffer) => bytes.subarray(0, bytes.length / 2);

  it.each(['jpeg', 'png', 'gif'] as const)('is shown with a warning, as a %s', async (format) => {
    const whole = await noise(200, 200).toFormat(format).toBuffer();
    expect(await read(firstHalf(whole))).toMatchObject({ width: 200, warnings: damaged });
  });

  it('has a warning as a JPEG that was given a new end, and none for stray bytes', async () => {
    const whole = await noise(200, 200).jpeg().toBuffer();
    const ended = (...parts: Buffer[]) => read(Buffer.concat([...parts, whole.subarray(-2)]));
    expect((await ended(firstHalf(whole))).warnings).toEqual(damaged);
    expect((await ended(whole.subarray(0, -2), Buffer.alloc(40, 1))).warnings).toEqual([]);
  });

  it('has a warning as a PNG whose pixels were changed on the way', async () => {
    const whole = await noise(200, 200).png().toBuffer();
    expect((await read(whole.fill(0xff, 60_000, 80_000))).warnings).toEqual(damaged);
  });

  it('is unreadable when none of its pixels are left', async () => {
    await expect(read((await quarters().png().toBuffer()).subarray(0, 80))).rejects.toThrow('unreadable');
  });

  it('has a warning as a HEIC', async () => {
    expect((await read(heic())).warnings).toEqual([]);
    // A phone's picture is a grid, whose lost parts the decoder leaves empty. Here the lost bytes are only claimed.
    const cut = heic();
    cut.writeUInt32BE(5000, cut.indexOf('mdat') - 4);
    expect((await read(cut)).warnings).toEqual(damaged);
  });

  it('is unreadable as a TIFF that lost pages', async () => {
    const whole = await (await frames('red', 'green', 'blue')).tiff({ compression: 'none' }).toBuffer();
    for (const length of [500, whole.length / 2])
      await expect(read(whole.subarray(0, length))).rejects.toThrow('unreadable');
  });

  it('has a warning when only its last tile is lost', async () => {
    const whole = await noise(200, 4000).png().toBuffer();
    expect((await read(whole.subarray(0, -9000))).warnings).toEqual(damaged);
  });
});

describe('a long screenshot', () => {
  it('goes in tiles of its own width, cut between lines, with every row of pixels once', async () => {
    const [width, height] = [400, 6000];
    const isInk = (x: number, y: number) => y % 37 >= 6 && y % 37 < 31 && (x + y) % 5 === 0;
    const pixels = Buffer.alloc(width * height).map((_, at) =>
      isInk(at % width, Math.floor(at / width)) ? 0 : 255,
    );
    const file = await sharp(pixels, { raw: { width, height, channels: 1 } })
      .png()
      .toBuffer();
    expect(await read(file)).toMatchObject({
      width,
      height,
      frames: 5,
      pixelPages: [1, 2, 3, 4, 5],
      warnings: [],
    });

    const tiles = [];
    for (const page of [1, 2, 3, 4, 5]) {
      const { model } = await withSource(file, 'file', (source) =>
        renderPage({ source, page }, taskContext()),
      );
      const tile = await sharp(model.bytes).toColourspace('b-w').raw().toBuffer();
      expect(tile.subarray(0, width).includes(0)).toBe(false);
      tiles.push(tile);
    }
    expect(Buffer.concat(tiles).equals(pixels)).toBe(true);
  });

  it.each([
    ['a phone’s screen', 1170, 2532, 'png'],
    ['a tall photo', 1800, 4000, 'jpeg'],
  ] as const)('is not what %s is', async (_what, width, height, format) => {
    const picture = sharp({ create: { width, height, channels: 3, background: 'red' } });
    expect((await read(picture.toFormat(format).toBuffer())).frames).toBe(1);
  });
});

it.each([24, 32] as const)('reads a BMP of %d bits', async (bitPP) => {
  const rgba = await quarters().ensureAlpha(0).raw().toBuffer();
  const bmp = encode({ data: rgba.swap32(), width: 128, height: 64, bitPP }).data;
  expect(await read(bmp)).toMatchObject({ width: 128, height: 64, corners: UPRIGHT });
  await expect(extractionOf(bmp, { limits: { megapixels: 0.008 } })).rejects.toThrow('too_large');
});

describe('an SVG', () => {
  const svg = (content: string) =>
    Buffer.from(
      `<?xml version="1.0"?><!-- A chart -->\n<svg xmlns="http://www.w3.org/2000/svg" width="100" height="50">${content}</svg>`,
    );

  it('is both a picture and text', async () => {
    const file = svg('<rect width="50" height="50" fill="rgb(220,30,30)"/><desc>Sales 2024</desc>');
    const corners = ['red', 'white', 'red', 'white'];
    expect(await read(file)).toMatchObject({
      width: 100,
      sent: { width: 400 },
      corners,
      pixelPages: [],
      warnings: [],
    });
    expect(await textOf(file)).toContain('Sales 2024');
    expect((await extractionOf(file)).excerpt.sections[0].text).toContain('Sales 2024');
  });

  it('does not show another file', async () => {
    await withFile(await quarters().png().toBuffer(), async (path) => {
      const images = [path, `file://${path}`].map(
        (href) => `<image href="${href}" width="100" height="50"/>`,
      );
      expect((await read(svg(images.join('')))).corners).toEqual(Array(4).fill('white'));
    });
  });

  it('keeps white artwork visible', async () => {
    const { corners } = await read(svg('<rect width="50" height="25" fill="white"/>'));
    expect(corners).toEqual(['white', ...Array(3).fill('128,128,128')]);
  });

  it('that cannot be drawn gives its source and a warning', async () => {
    const { excerpt, warnings } = await extractionOf(svg('<g>'));
    expect(excerpt.sections[0].text).toContain('<g>');
    expect(warnings).toEqual([expect.objectContaining({ code: 'damaged' })]);
  });

  it('at the start of a page or a component is not a picture', async () => {
    expect((await detectionOf(svg(''), 'a.html')).format).toBe('html');
    expect((await detectionOf(svg(''), 'Icon.svelte')).format).toBe('text');
  });
});
