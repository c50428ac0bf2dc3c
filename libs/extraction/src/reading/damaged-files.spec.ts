import * as fc from 'fast-check';
import { unzipSync } from 'fflate';
import { ParserPool } from '#extraction';
import { zip } from '../../../../test/fixtures/containers.ts';
import {
  docx,
  encryptedOffice,
  epub,
  odp,
  odpBox,
  odt,
  odtTable,
  paragraph,
  pptx,
  rtf,
  shape,
  slideTable,
  wordTable,
} from '../../../../test/fixtures/documents.ts';
import { doc, DOC_FORMAT, ppt } from '../../../../test/fixtures/documents-binary.ts';
import { eml, msg } from '../../../../test/fixtures/mail.ts';
import { heic, quarters } from '../../../../test/fixtures/pictures.ts';
import { LIMITS, withSource } from '../../../../test/fixtures/reading.ts';

const ROWS = [['Tea', '3.50']];
const PACKAGES = {
  docx: docx(paragraph('Prices') + wordTable(ROWS), { header1: ['w:hdr', paragraph('Shop')] }),
  pptx: pptx([{ shapes: shape('Menu', 'title') + slideTable(ROWS), notes: 'Smile' }]),
  odt: odt(`<text:p>Prices</text:p>${odtTable(ROWS)}`),
  odp: odp([odpBox(odtTable(ROWS))]),
  epub: epub(['<p>Prices</p>']),
};
const PICTURES = ['png', 'jpeg', 'webp', 'gif', 'avif', 'tiff'] as const;
const FILES: Record<string, () => Uint8Array | Promise<Uint8Array>> = {
  ...Object.fromEntries(PICTURES.map((format) => [format, () => quarters().toFormat(format).toBuffer()])),
  ...Object.fromEntries(Object.entries(PACKAGES).map(([format, bytes]) => [format, () => bytes])),
  heic,
  doc: () => doc([['Tea\x02\r', DOC_FORMAT.struck, DOC_FORMAT.numbered]], { footnote: 'Green\r' }),
  ppt: () => ppt([{ shapes: [{ text: 'Menu', isTitle: true }, {}], notes: 'Smile' }]),
  rtf: () => rtf('{\\fonttbl{\\f1 Symbol;}}\\trowd\\cellx900\\intbl{\\f1 Menü}\\cell\\row{\\footnote Tea}'),
  svg: () =>
    Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0L9 9H0z"/></svg>'),
  eml: () => eml({ html: '<p>Menü</p>', attachments: { 'a.txt': 'Tea' } }),
  msg: () => msg({ body: 'Menü', attachments: { 'a.txt': 'Tea' } }),
  zip: () => zip({ 'menu/a.txt': 'Tea' }),
  'encrypted.docx': encryptedOffice,
  html: () =>
    Buffer.from('<h1>Menü</h1><ol><li><table><tr><td colspan=2><b>Tea</b><td><pre>3</pre></table></ol>'),
};
/** Each is a verdict on the file. An exception of our own code ends as `crashed`, and fails these tests. */
const ENDINGS = /^(read|unreadable|too_large|password_protected|unsupported_type|unsupported_encoding)$/;

const place = fc.noBias(fc.nat());
const damages = fc.record({
  changes: fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 6 }),
  cutAt: fc.oneof({ weight: 3, arbitrary: fc.constant(null) }, place),
});

function damage(intact: Uint8Array, { changes, cutAt }: { changes: number[][]; cutAt: number | null }) {
  const bytes = Buffer.from(intact);
  for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
  return cutAt === null ? bytes : bytes.subarray(0, 1 + (cutAt % bytes.length));
}

let pool: ParserPool;
beforeAll(() => {
  pool = new ParserPool({
    size: 1,
    warm: false,
    background: false,
    memoryMb: 1024,
    limits: { ...LIMITS, megapixels: 4 },
  });
});
afterAll(() => pool.close());

function endingOf(bytes: Uint8Array, name: string): Promise<string> {
  return withSource(bytes, name, (source) =>
    pool.run('extract', { source, budget: 1000 }, { timeoutMs: 30_000 }),
  ).then(
    () => 'read',
    (error) => error.cause?.stack ?? error.code,
  );
}

it.each(Object.keys(FILES))('a damaged %s is read, or fails with a code', async (format) => {
  const intact = await FILES[format]();
  expect(await endingOf(intact, `a.${format}`)).toMatch(/^(read|password_protected)$/);
  const property = fc.asyncProperty(damages, async (how) => {
    expect(await endingOf(damage(intact, how), `a.${format}`)).toMatch(ENDINGS);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

it.each(Object.keys(PACKAGES))('a %s with damaged XML is read, or fails with a code', async (format) => {
  const parts = unzipSync(PACKAGES[format]);
  const property = fc.asyncProperty(fc.constantFrom(...Object.keys(parts)), damages, async (name, how) => {
    expect(await endingOf(zip({ ...parts, [name]: damage(parts[name], how) }), 'file')).toMatch(ENDINGS);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
