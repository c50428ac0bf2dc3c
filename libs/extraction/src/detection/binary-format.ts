import { compoundStreamNames } from '../compound-file.ts';
import { ExtractionError } from '../extraction-error.ts';
import type { FileReader } from '../file-reader.ts';
import { FORMATS, formatOfExtension } from '../formats.ts';
import type { Format } from '../source.ts';
import { ZipArchive } from '../zip-archive.ts';
import { wideEncoding } from './detect-encoding.ts';

export interface Upload {
  path: string;
  file: FileReader;
  /** The file's first bytes, one to a character. */
  head: string;
  extension: string;
}

// eslint-disable-next-line no-control-regex -- every binary format has some of these near its start
const BINARY_BYTE = /[\0-\x06\x0e-\x1a]/;
/** Compressed or random data has 8% of them. */
const MOST_CONTROL_SHARE = 0.03;
const FEW_CONTROLS = 2;
const BYTE_ORDER_MARK = /^(?:\xef\xbb\xbf|\xff\xfe|(?:\0\0)?\xfe\xff)/;
const PDF_HEADER = /^%PDF-\d\.\d *[\r\n%]/;
const PDF_HEADER_AND_OBJECT = /%PDF-\d\.\d[^]{0,1024}?\d \d+ obj/;
const RTF_HEADER = /^(?:\xef\xbb\xbf)?\s*\{\\rtf\d*\s*[\\{]/;
const WORKBOOK_START = { offset: 512, record: '\x09\x08\x10\0\0\x06\x05\0' };
const MAIN_PARTS = [
  ['word/document.xml', 'docx'],
  ['xl/workbook.xml', 'xlsx'],
  ['xl/workbook.bin', 'xlsb'],
  ['ppt/presentation.xml', 'pptx'],
  ['META-INF/container.xml', 'epub'],
] as const;

/** The accepted binary format that the content has. Null when it may be plain text. */
export async function binaryFormat(upload: Upload): Promise<Format | null> {
  const { head, extension } = upload;
  // A damaged header looks like a text about PDFs, and only the name tells them apart.
  if (PDF_HEADER.test(head) || (extension === 'pdf' && head.startsWith('%PDF-'))) return 'pdf';
  if (RTF_HEADER.test(head) || (extension === 'rtf' && head.startsWith('{\\rtf'))) return 'rtf';
  // file-type goes by the first entries that it comes across, which may be those of a document inside the zip.
  if (extension === 'zip' && head.startsWith('PK\x03\x04') && !head.startsWith('mimetype', 30))
    return packageFormat(upload);
  const signature =
    BINARY_BYTE.test(head) && !BYTE_ORDER_MARK.test(head) ? await signatureOf(upload) : undefined;
  if (signature === 'cfb') return compoundFormat(upload);
  const format =
    signature === 'zip' ? await packageFormat(upload) : signature && formatOfExtension(signature);
  if (format) return format;
  // file-type does not know a TIFF that is cut off before its list of fields.
  if (!signature && (head.startsWith('II*\0') || head.startsWith('MM\0*'))) return 'tiff';
  // Text can begin like any format, and can hold a stray NUL. It does not do both with padding.
  if (signature && head.slice(0, 512).includes('\0\0\0')) {
    throw new ExtractionError('unsupported_type');
  }
  return isPdfAfterJunk(upload) ? 'pdf' : null;
}

/** Text holds a stray control character at most, apart from the zeros that pad a log after a crash. */
export function isBinary(head: string): boolean {
  if (wideEncoding(head)) return false;
  const content = head.replace(/\n\0+/g, '\n');
  const controls = content.split(BINARY_BYTE).length - 1;
  return controls > Math.max(FEW_CONTROLS, content.length * MOST_CONTROL_SHARE);
}

async function signatureOf({ path, head }: Upload): Promise<string | undefined> {
  // It is slow to load, and a command that reads one text has no use for it.
  const { fileTypeFromFile } = await import('file-type');
  // file-type throws on some damaged archives, and takes any text that starts with "GIF" or "BM" for a picture.
  const type = await fileTypeFromFile(path).catch(() => undefined);
  if (type?.ext === 'bmp' && head.slice(15, 18) !== '\0\0\0') return undefined;
  return type?.ext === 'gif' && !/^GIF8[79]a/.test(head) ? undefined : type?.ext;
}

/** file-type looks only at the first entries, and some programs write a document's large pictures first. */
async function packageFormat({ path }: Upload): Promise<Format> {
  await using zip = await ZipArchive.open(path, { unzippedBytes: Infinity }).catch(() => null);
  const format = MAIN_PARTS.find(([part]) => zip?.has(part))?.[1];
  return format ?? 'zip';
}

function compoundFormat({ path, head, extension }: Upload): Format {
  const names = compoundStreamNames(path);
  if (names.includes('encryptedpackage')) {
    // What it holds cannot be seen. It fails the same either way, so the name may choose the label.
    const named = formatOfExtension(extension);
    return named && FORMATS[named].mimeType.includes('officedocument') ? named : 'docx';
  }
  if (names.some((name) => name.startsWith('__substg1.0_'))) return 'msg';
  // Word 95 and earlier have no stream of tables, and another layout.
  if (names.includes('worddocument') && names.some((name) => /^[01]table$/.test(name))) return 'doc';
  if (names.includes('powerpoint document')) return 'ppt';
  // A file that is cut short has lost its directory. It fails as damaged, and the name only chooses its label.
  if (names.length === 0 && (extension === 'doc' || extension === 'ppt')) return extension;
  const isCutWorkbook = names.length === 0 && head.includes(WORKBOOK_START.record, WORKBOOK_START.offset);
  if (names.includes('workbook') || names.includes('book') || isCutWorkbook) return 'xls';
  throw new ExtractionError('unsupported_type');
}

/** A text that quotes a PDF's first lines neither has binary data after them nor ends as a PDF does. */
function isPdfAfterJunk({ file, head }: Upload): boolean {
  const start = head.indexOf('%PDF-');
  if (start < 0 || !PDF_HEADER_AND_OBJECT.test(head.slice(start, start + 2048))) return false;
  if (BINARY_BYTE.test(head.slice(start))) return true;
  return /%%EOF\s*$/.test(file.read(Math.max(0, file.size - 64), 64).toString('latin1'));
}
