import { ExtractionError } from '../../../extraction-error.ts';
import type { Limits, Source } from '../../../source.ts';
import { ZipArchive } from '../../../zip-archive.ts';
import type { Sheet, Workbook } from '../workbook.ts';
import { attribute, xmlScanner } from '../xml-scanner.ts';
import { xmlText } from '../xml-text.ts';
import { tableRows } from './table-rows.ts';

const TABLE_PREFIX = /xmlns:([\w-]+)\s*=\s*["']urn:oasis:names:tc:opendocument:xmlns:table:/;
const ROOT_TAG_BYTES = 16_384;
const SPACE = 32;

const nameOf = attribute('name');

/** All sheets share one part. It is unzipped whole, so that each sheet can be parsed only as far as needed. */
export async function openOds(source: Source, limits: Limits): Promise<Workbook> {
  await using zip = await ZipArchive.open(source.path, limits);
  const content = await zip.buffer('content.xml');
  const tables = findTables(content);
  if (!tables[0]) throw new ExtractionError('unreadable');
  const hiddenStyles = await findHiddenStyles(content.subarray(0, tables[0].start));

  const sheets = tables.map(({ start, end, attributes }): Sheet => {
    const xml = content.subarray(start, end);
    return {
      name: nameOf(attributes) ?? '',
      hidden: hiddenStyles.has(attribute('style-name')(attributes) ?? ''),
      rows: () => tableRows(xmlText([xml]), limits.unzippedBytes / tables.length),
    };
  });
  return { sheets, [Symbol.asyncDispose]: () => Promise.resolve() };
}

function findTables(content: Buffer): { start: number; end: number; attributes: string }[] {
  const prefix = TABLE_PREFIX.exec(content.toString('latin1', 0, ROOT_TAG_BYTES))?.[1] ?? 'table';
  const [opener, closer] = [`<${prefix}:table`, `</${prefix}:table>`];
  const nextStart = (from: number) => {
    let start = content.indexOf(opener, from);
    // Longer names, such as `table-row`, start the same way.
    while (start >= 0 && (content[start + opener.length] ?? 0) > SPACE)
      start = content.indexOf(opener, start + 1);
    return start;
  };
  const tables = [];
  for (let start = nextStart(0); start >= 0;) {
    const tag = /^(?:[^>"']|"[^"]*"|'[^']*')*/.exec(content.toString('utf8', start, start + ROOT_TAG_BYTES));
    const attributes = tag?.[0] ?? '';
    const end = attributes.endsWith('/') ? start + 1 : content.indexOf(closer, start);
    if (end < 0) throw new ExtractionError('unreadable');
    // The cached cells of a link to another file are saved as a table too, named `'file:…'#Sheet`.
    if (!/^'.*'#/.test(nameOf(attributes) ?? '')) tables.push({ start, end, attributes });
    start = nextStart(end);
  }
  return tables;
}

async function findHiddenStyles(styles: Buffer): Promise<Set<string | undefined>> {
  const hidden = new Set<string | undefined>();
  let style: string | undefined;
  const scan = xmlScanner({
    open(name, attributes) {
      if (name === 'style') style = nameOf(attributes);
      if (name === 'table-properties' && attribute('display')(attributes) === 'false') hidden.add(style);
    },
  });
  for await (const piece of xmlText([styles])) scan(piece);
  return hidden;
}
