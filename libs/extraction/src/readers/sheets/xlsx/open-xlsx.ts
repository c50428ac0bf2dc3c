import { posix } from 'node:path';
import { ExtractionError } from '../../../extraction-error.ts';
import type { Limits, Source } from '../../../source.ts';
import { ZipArchive } from '../../../zip-archive.ts';
import { styleFormats } from '../formats/cell-format.ts';
import type { Sheet, Workbook } from '../workbook.ts';
import { attribute, xmlScanner, type XmlHandler } from '../xml-scanner.ts';
import { xmlText } from '../xml-text.ts';
import { unescapeText } from './rich-text.ts';
import { SharedStrings } from './shared-strings.ts';
import { sheetRows } from './sheet-rows.ts';

interface Relationship {
  id: string | undefined;
  /** The last word of its URI, which is the same in strict and transitional files. */
  type: string;
  part: string;
}

export async function openXlsx(source: Source, limits: Limits): Promise<Workbook> {
  await using onFailure = new AsyncDisposableStack();
  const zip = onFailure.use(await ZipArchive.open(source.path, limits));
  const main = (await relationshipsOf(zip, '')).find(({ type }) => type === 'officeDocument');
  const workbookPart = main?.part ?? 'xl/workbook.xml';
  const [related, { listed, is1904 }] = await Promise.all([
    relationshipsOf(zip, workbookPart),
    readWorkbookPart(zip, workbookPart),
  ]);
  const partOf = (type: string) =>
    [related.find((each) => each.type === type)?.part, `xl/${type}.xml`].find(
      (part) => part && zip.has(part),
    );

  const { formatIds, patterns } = await readStyles(zip, partOf('styles'));
  const stringsPart = partOf('sharedStrings');
  const strings = new SharedStrings(stringsPart ? xmlText(zip.stream(stringsPart)) : []);
  const context = { strings, is1904, formatOf: styleFormats(formatIds, patterns, is1904) };

  const parts = new Map(related.map((relationship) => [relationship.id, relationship]));
  const sheets = listed.map(({ name, hidden, id }): Sheet => {
    const { part, type } = parts.get(id) ?? {};
    // A macro module is listed as a sheet, but has no part.
    const rows = () => (part ? sheetRows(xmlText(zip.stream(part)), context) : []);
    return { name, hidden, isChart: type === 'chartsheet', rows };
  });
  if (!listed.some(({ id }) => parts.has(id))) throw new ExtractionError('unreadable');
  const held = onFailure.move();
  return { sheets, [Symbol.asyncDispose]: () => held.disposeAsync() };
}

async function scanPart(zip: ZipArchive, part: string, handler: XmlHandler): Promise<void> {
  const scan = xmlScanner(handler);
  for await (const piece of xmlText(zip.stream(part))) scan(piece);
}

async function relationshipsOf(zip: ZipArchive, owner: string): Promise<Relationship[]> {
  const folder = posix.dirname(owner);
  const listPart = posix.join(folder, '_rels', `${posix.basename(owner)}.rels`);
  const found: Relationship[] = [];
  if (!zip.has(listPart)) return found;
  await scanPart(zip, listPart, {
    open(name, attributes) {
      if (name !== 'Relationship') return;
      const target = attribute('Target')(attributes)?.replaceAll('\\', '/') ?? '';
      found.push({
        id: attribute('Id')(attributes),
        type: posix.basename(attribute('Type')(attributes) ?? ''),
        part: posix.resolve('/', folder, target),
      });
    },
  });
  return found;
}

async function readWorkbookPart(zip: ZipArchive, part: string) {
  const listed: { name: string; hidden: boolean; id: string | undefined }[] = [];
  let is1904 = false;
  await scanPart(zip, part, {
    open(name, attributes) {
      if (name === 'workbookPr') is1904 ||= /^(1|true)$/.test(attribute('date1904')(attributes) ?? '');
      if (name !== 'sheet') return;
      listed.push({
        name: unescapeText(attribute('name')(attributes) ?? ''),
        hidden: /hidden/i.test(attribute('state')(attributes) ?? ''),
        id: attribute('id')(attributes),
      });
    },
  });
  return { listed, is1904 };
}

const formatIdOf = attribute('numFmtId');

async function readStyles(zip: ZipArchive, part: string | undefined) {
  const formatIds: number[] = [];
  const patterns = new Map<number, string>();
  // The same tags also occur in named styles and in conditional formats.
  let list = '';
  // Some programs save a style twice: in their own terms, and as a fallback for all others.
  let inChoice = false;
  const handler: XmlHandler = {
    open(name, attributes) {
      inChoice ||= name === 'Choice';
      if (inChoice) return;
      if (name === 'numFmts' || name === 'cellXfs') list = name;
      else if (name === 'xf' && list === 'cellXfs') formatIds.push(Number(formatIdOf(attributes) ?? 0));
      else if (name === 'numFmt' && list === 'numFmts') {
        patterns.set(Number(formatIdOf(attributes)), attribute('formatCode')(attributes) ?? '');
      }
    },
    close(name) {
      if (name === 'Choice') inChoice = false;
      if (name === list) list = '';
    },
  };
  if (part) await scanPart(zip, part, handler);
  return { formatIds, patterns };
}
