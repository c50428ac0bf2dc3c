import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import ExcelJS from 'exceljs';
import { PDFDocument } from 'pdf-lib';
import sharp from 'sharp';
import { scannedPdf, textPdf } from '../test/fixtures/pdf.ts';

const LONG_PAGES = 200;
const ROWS = 100_000;

export interface Input {
  name: string;
  path: string;
  bytes: Buffer;
}

export type Inputs = Awaited<ReturnType<typeof makeInputs>>;

/** The files below `folders` are the mix, and give the long PDFs. All else is made in `scratch`. */
export async function makeInputs(folders: string[], scratch: string) {
  const save = (name: string, content: string | Uint8Array) => {
    writeFileSync(join(scratch, name), content);
    return load(join(scratch, name));
  };
  const given = folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => load(join(entry.parentPath, entry.name)));

  const longPdfs: Input[] = [];
  for (const input of given) if ((await pagesOf(input)) >= LONG_PAGES) longPdfs.push(input);
  if (longPdfs.length === 0) longPdfs.push(save('long.pdf', await textPdf(times(300, () => prose(3200)))));

  const text = save('notes.txt', prose(20_000));
  const photo = save('photo.jpg', await makePhoto());
  const small = {
    pdf: save('short.pdf', await textPdf(times(5, () => prose(3200)))),
    workbook: save('small.xlsx', await makeWorkbook(200)),
  };
  return {
    mix: given.length > 0 ? given : [text, photo, small.pdf, small.workbook, ...longPdfs],
    longPdfs,
    text,
    photo,
    small,
    heic: given
      .filter(({ name }) => /\.heic$/i.test(name))
      .sort((a, b) => b.bytes.length - a.bytes.length)[0],
    scan: save('scan.pdf', await scannedPdf(times(3, () => prose(2500)))),
    workbook: save('ledger.xlsx', await makeWorkbook(ROWS)),
    csv: save('ledger.csv', [COLUMNS, ...times(ROWS, ledgerRow)].map((row) => `${row.join()}\n`).join('')),
  };
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

const load = (path: string): Input => ({ name: basename(path), path, bytes: readFileSync(path) });

async function pagesOf({ name, bytes }: Input): Promise<number> {
  if (!name.endsWith('.pdf') || bytes.length < 200_000) return 0;
  return PDFDocument.load(bytes)
    .then((document) => document.getPageCount())
    .catch(() => 0);
}

let seed = 1;
/** The same numbers in every run, from 0 to below `limit`. */
const random = (limit: number) => (seed = (seed * 48_271) % 2_147_483_647) % limit;

const WORDS = times(3000, () => times(2 + random(8), () => 'etaoinshrdlucmfwypvbg'[random(21)]).join(''));
const word = () => WORDS[random(1 + random(WORDS.length))];

function prose(chars: number): string {
  let text = '';
  while (text.length < chars) text += `${times(40 + random(60), word).join(' ')}.\n`;
  return text.slice(0, chars);
}

const COLUMNS = ['id', 'day', 'customer', 'region', 'product', 'count', 'price', 'share', 'note'];

function ledgerRow(index: number) {
  const day = new Date(Date.UTC(2020, 0, 1 + random(1500))).toISOString().slice(0, 10);
  const [customer, note] = [`${word()} ${word()}`, times(4, word).join(' ')];
  return [
    index + 1,
    day,
    customer,
    WORDS[random(8)],
    word(),
    random(50),
    random(1e6) / 100,
    random(1e3) / 1e3,
    note,
  ];
}

async function makeWorkbook(rows: number): Promise<Buffer> {
  const workbook = new ExcelJS.Workbook();
  const sheet = workbook.addWorksheet('Ledger');
  const formats = { day: 'yyyy-mm-dd', price: '#,##0.00', share: '0.0%' };
  sheet.columns = COLUMNS.map((header) => ({ header, style: { numFmt: formats[header] } }));
  sheet.addRows(times(rows, ledgerRow).map(([id, day, ...rest]) => [id, new Date(day), ...rest]));
  return Buffer.from(await workbook.xlsx.writeBuffer());
}

/** Smooth shapes under fine grain, which compresses about as a phone's 12 MP photo does. */
async function makePhoto(): Promise<Buffer> {
  const size = { width: 4032, height: 3024 };
  const shapes = Buffer.from(times(64 * 48 * 3, () => random(256)));
  const grain = { ...size, channels: 3, noise: { type: 'gaussian', mean: 128, sigma: 12 } } as const;
  return sharp(shapes, { raw: { width: 64, height: 48, channels: 3 } })
    .resize(size)
    .composite([{ input: { create: grain }, blend: 'overlay' }])
    .jpeg({ quality: 90 })
    .toBuffer();
}
