import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import ExcelJS from 'exceljs';
import { PDFDocument } from 'pdf-lib';
import sharp from 'sharp';
import { zip } from '../test/fixtures/containers.ts';
import { docx, paragraph, pptx, shape, wordTable } from '../test/fixtures/documents.ts';
import { eml } from '../test/fixtures/mail.ts';
import { textPdf } from '../test/fixtures/pdf.ts';
import { odsCell, odsParts, odsRow } from '../test/fixtures/sheets.ts';

const LONG_PAGES = 100;
const MOST_LONG_PDFS = 10;
const ROWS = 100_000;

export interface Input {
  name: string;
  path: string;
  bytes: Buffer;
}

export type Inputs = Awaited<ReturnType<typeof makeInputs>>;

/** The files below the first folder are the mix, and all folders give long PDFs. All else is made in `scratch`. */
export async function makeInputs(folders: string[], scratch: string) {
  const save = (name: string, content: string | Uint8Array) => {
    writeFileSync(join(scratch, name), content);
    return load(join(scratch, name));
  };
  const given = filesBelow(folders);
  const long: Input[] = [];
  for (const input of given) if ((await pagesOf(input)) >= LONG_PAGES) long.push(input);
  const book = await makeBook(save);
  // They are taken evenly from all that there are, so that nobody picks them.
  const step = Math.max(1, long.length / MOST_LONG_PDFS);
  const longPdfs = times(Math.min(long.length, MOST_LONG_PDFS), (index) => long[Math.floor(index * step)]);
  const mix = filesBelow(folders.slice(0, 1));
  const ledger = times(ROWS, ledgerRow);
  const csvOf = (rows: unknown[][]) => [COLUMNS, ...rows].map((row) => `${row.join()}\n`).join('');

  const text = save('notes.txt', prose(20_000));
  const photo = save('photo.jpg', await makePhoto());
  const small = {
    pdf: save('short.pdf', await textPdf(times(5, () => prose(3200)))),
    workbook: save('small.xlsx', await makeWorkbook(200)),
  };
  return {
    mix: mix.length > 0 ? mix : [text, photo, small.pdf, small.workbook, book.pdf],
    longPdfs: longPdfs.length > 0 ? longPdfs : [book.pdf],
    book,
    documents: makeDocuments(save),
    text,
    photo,
    small,
    heic: given
      .filter(({ name }) => /\.heic$/i.test(name))
      .sort((a, b) => b.bytes.length - a.bytes.length)[0],
    scans: new Map([
      [1, save('page.tiff', await makeScan(1))],
      [6, save('scan.tiff', await makeScan(6))],
    ]),
    workbook: save('ledger.xlsx', await makeWorkbook(ROWS)),
    csv: save('ledger.csv', csvOf(ledger)),
    smallerCsv: save('smaller.csv', csvOf(ledger.slice(0, ROWS / 10))),
  };
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

const load = (path: string): Input => ({ name: basename(path), path, bytes: readFileSync(path) });

export const filesBelow = (folders: string[]): Input[] =>
  folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => load(join(entry.parentPath, entry.name)));

async function pagesOf({ name, bytes }: Input): Promise<number> {
  if (!name.endsWith('.pdf') || bytes.length < 200_000) return 0;
  return PDFDocument.load(bytes, { ignoreEncryption: true, parseSpeed: Infinity })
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

type Save = (name: string, content: string | Uint8Array) => Input;

/** A PDF of 300 pages, its text, and a few words from its page 200. */
async function makeBook(save: Save) {
  const pages = times(300, () => prose(3200));
  const version = async (texts: string[]) => ({
    name: 'version.pdf',
    bytes: Buffer.from(await textPdf(texts)),
  });
  return {
    pdf: save('book.pdf', await textPdf(pages)),
    text: pages.join('\n'),
    phrase: pages[199].split(' ').slice(3, 8).join(' '),
    /** The second has one more word on every tenth page. */
    twoVersions: (count: number) =>
      Promise.all([
        version(pages.slice(0, count)),
        version(
          pages.slice(0, count).map((page, index) => (index % 10 ? page : page.replace(' ', ' never '))),
        ),
      ]),
  };
}

function makeDocuments(save: Save) {
  const table = () => times(10, (row) => ledgerRow(row).map(String));
  const webTable = () =>
    table()
      .map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`)
      .join('');
  const webPage = (sections: number) =>
    times(
      sections,
      () =>
        `<h2>${word()}</h2>${times(6, () => `<p>${prose(400)}</p>`).join('')}<table>${webTable()}</table>`,
    ).join('');
  const section = () => times(6, () => paragraph(prose(400))).join('') + wordTable(table());
  const rows = times(20_000, (row) => odsRow(ledgerRow(row).map((cell) => odsCell(String(cell)))));
  return {
    docx: save('report.docx', docx(times(100, section).join(''))),
    pptx: save('deck.pptx', pptx(times(100, () => ({ shapes: shape(word(), 'title') + shape(prose(500)) })))),
    html: save('page.html', `<!doctype html><html><body>${webPage(100)}</body></html>`),
    ods: save('ledger.ods', zip(odsParts({ Ledger: rows }))),
    mail: save('mail.eml', eml({ html: webPage(10) })),
  };
}

const SCANNED_SENTENCES = [
  'The tenant shall pay the rent on the first working day of each month, without any deduction.',
  'Either party may end this agreement by giving three months of notice in writing to the other.',
  'Repairs to the roof, the outer walls and the heating are the duty of the landlord alone.',
  'A deposit of 2,750 is held in a separate account, and is returned within 30 days of leaving.',
];

/** Pages of 60 full lines, at 250 dpi. Real words matter, because OCR spends longer on others. */
async function makeScan(pages: number): Promise<Buffer> {
  const [width, height] = [2066, 2922];
  const line = (index: number) =>
    `<text x="130" y="${160 + index * 44}" font-family="serif" font-size="36">${SCANNED_SENTENCES[random(4)]}</text>`;
  const page = () =>
    sharp(Buffer.from(`<svg width="${width}" height="${height}">${times(60, line).join('')}</svg>`))
      .flatten({ background: 'white' })
      .greyscale()
      .raw()
      .toBuffer();
  const raw = { width, height: height * pages, channels: 1, pageHeight: height } as const;
  return sharp(Buffer.concat(await Promise.all(times(pages, page))), { raw })
    .tiff({ compression: 'lzw' })
    .toBuffer();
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
