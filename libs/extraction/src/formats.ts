import type { Reader } from './readers/reader.ts';
import type { Format, Kind } from './source.ts';

/** Raise this when a reader's output changes, so that kept results are not reused. */
export const READER_VERSION = 2;

export interface AcceptedType {
  kind: Kind;
  format: Format;
  mimeType: string;
  /** Without the dot. The first is the usual one. */
  extensions: string[];
}

interface FormatEntry extends Omit<AcceptedType, 'format'> {
  /** Loaded on demand, so that only parser processes pay for it. Only a format with text has a reader. */
  loadReader?: () => Promise<Reader>;
}

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const OPEN_DOCUMENT = 'application/vnd.oasis.opendocument';

const sheets = async () => (await import('./readers/sheets/read-sheets.ts')).readSheets;
const pdf = async () => (await import('./readers/pdf/read-pdf.ts')).readPdf;
const docx = async () => (await import('./readers/documents/word/read-docx.ts')).readDocx;
const pptx = async () => (await import('./readers/documents/slides/read-pptx.ts')).readPptx;
const odt = async () => (await import('./readers/documents/open-document/read-odt.ts')).readOdt;
const doc = async () => (await import('./readers/documents/legacy/read-doc.ts')).readDoc;
const ppt = async () => (await import('./readers/documents/legacy/read-ppt.ts')).readPpt;
const odp = async () => (await import('./readers/documents/open-document/read-odp.ts')).readOdp;
const rtf = async () => (await import('./readers/documents/rtf/read-rtf.ts')).readRtf;
const epub = async () => (await import('./readers/documents/read-epub.ts')).readEpub;
const html = async () => (await import('./readers/html/read-html.ts')).readHtml;
const mail = async () => (await import('./readers/mail/read-mail.ts')).readMail;
const zip = async () => (await import('./readers/zip/read-zip.ts')).readZip;
const text = async () => (await import('./readers/read-text.ts')).readText;

export const FORMATS: Record<Format, FormatEntry> = {
  png: entry('image', 'image/png', 'png apng'),
  jpeg: entry('image', 'image/jpeg', 'jpg jpeg'),
  webp: entry('image', 'image/webp', 'webp'),
  heic: entry('image', 'image/heic', 'heic heif'),
  gif: entry('image', 'image/gif', 'gif'),
  avif: entry('image', 'image/avif', 'avif'),
  tiff: entry('image', 'image/tiff', 'tif tiff'),
  bmp: entry('image', 'image/bmp', 'bmp'),
  svg: entry('image', 'image/svg+xml', 'svg', text),

  pdf: entry('pdf', 'application/pdf', 'pdf', pdf),

  xlsx: entry('sheet', `${OFFICE}.spreadsheetml.sheet`, 'xlsx xlsm xltx xltm', sheets),
  xlsb: entry('sheet', 'application/vnd.ms-excel.sheet.binary.macroenabled.12', 'xlsb', sheets),
  xls: entry('sheet', 'application/vnd.ms-excel', 'xls', sheets),
  ods: entry('sheet', `${OPEN_DOCUMENT}.spreadsheet`, 'ods ots', sheets),
  csv: entry('sheet', 'text/csv', 'csv', sheets),
  tsv: entry('sheet', 'text/tab-separated-values', 'tsv tab', sheets),

  docx: entry('document', `${OFFICE}.wordprocessingml.document`, 'docx docm dotx dotm', docx),
  pptx: entry('document', `${OFFICE}.presentationml.presentation`, 'pptx pptm ppsx ppsm potx potm', pptx),
  doc: entry('document', 'application/msword', 'doc dot', doc),
  ppt: entry('document', 'application/vnd.ms-powerpoint', 'ppt pps pot', ppt),
  odt: entry('document', `${OPEN_DOCUMENT}.text`, 'odt ott', odt),
  odp: entry('document', `${OPEN_DOCUMENT}.presentation`, 'odp otp', odp),
  rtf: entry('document', 'application/rtf', 'rtf', rtf),
  epub: entry('document', 'application/epub+zip', 'epub', epub),
  html: entry('document', 'text/html', 'html htm xhtml', html),

  eml: entry('mail', 'message/rfc822', 'eml', mail),
  msg: entry('mail', 'application/vnd.ms-outlook', 'msg', mail),
  zip: entry('archive', 'application/zip', 'zip', zip),

  markdown: entry('text', 'text/markdown', 'md markdown', text),
  text: entry('text', 'text/plain', 'txt', text),
};

export const ACCEPTED_TYPES: readonly AcceptedType[] = Object.entries(FORMATS).map(
  ([format, { kind, mimeType, extensions }]) => ({ kind, format: format as Format, mimeType, extensions }),
);

export function formatOfExtension(extension: string): Format | undefined {
  return ACCEPTED_TYPES.find(({ extensions }) => extensions.includes(extension))?.format;
}

/** Whether a file is nothing but pixels, so that only a model that sees can use it. An SVG is text too. */
export function isOnlyPixels(format: Format | null): boolean {
  return format !== null && !FORMATS[format].loadReader;
}

/** Whether a file holds other files, its members. */
export function isContainer(format: Format | null): boolean {
  return format !== null && ['mail', 'archive'].includes(FORMATS[format].kind);
}

function entry(kind: Kind, mimeType: string, extensions: string, loadReader?: () => Promise<Reader>) {
  return { kind, mimeType, extensions: extensions.split(' '), loadReader };
}
