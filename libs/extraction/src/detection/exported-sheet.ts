import type { Format } from '../source.ts';

const XML_WORKBOOK =
  /^(?:\s|<[?!][^>]*>)*<(?:\w+:)?Workbook\s[^>]*urn:schemas-microsoft-com:office:spreadsheet/;
const MARKUP = /^\s*<[!?a-z]|^(?:[\w-]+:.*\r?\n)*MIME-Version:/i;

/**
 * Many programs export HTML, XML or delimited text under the name `.xls`, because Excel opens all of them.
 * `head` is the file's first bytes, one to a character.
 */
export function exportedSheetFormat(head: string, extension: string): Format | undefined {
  // Without its byte order mark and its zeros, the start of a UTF-16 file reads as ASCII.
  const start = head.replace(/^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, '').replaceAll('\0', '');
  if (XML_WORKBOOK.test(start)) return 'xls';
  if (extension !== 'xls' && extension !== 'xlsx') return undefined;
  if (MARKUP.test(start)) return 'xls';
  if (start.includes('\t')) return 'tsv';
  return /[,;|].*[\r\n]+.*[,;|]/.test(start) ? 'csv' : undefined;
}
