import { readFile } from 'node:fs/promises';
import PostalMime from 'postal-mime';
import { decodeText } from '../../../decode-text.ts';
import { ExtractionError, throwAsUnreadable } from '../../../extraction-error.ts';
import type { Source } from '../../../source.ts';
import { NOTHING_TO_CLOSE, type Sheet, type Workbook } from '../workbook.ts';
import { htmlSheets } from './html-sheets.ts';
import { xmlSheets } from './xml-sheets.ts';

/** Opens what exporters save under the name `.xls` because Excel opens it: HTML, a web archive, or XML. */
export async function openMarkup(source: Source): Promise<Workbook> {
  const text = (await Array.fromAsync(decodeText(source))).join('');
  const sheets = /^\s*</.test(text) ? markupSheets(text) : await archivedSheets(source.path);
  if (sheets.length === 0) throw new ExtractionError('unreadable');
  return { sheets, ...NOTHING_TO_CLOSE };
}

function markupSheets(text: string): Sheet[] {
  const isXml = /^(?:\s|<[?!][^>]*>)*<(?:\w+:)?Workbook\b/.test(text);
  return isXml ? xmlSheets(text) : htmlSheets(text);
}

/** A web archive is a MIME message, with a page for each sheet and a style sheet that they share. */
async function archivedSheets(path: string): Promise<Sheet[]> {
  const { html = '', attachments } = await PostalMime.parse(await readFile(path)).catch(throwAsUnreadable);
  const styles = attachments
    .filter(({ mimeType }) => mimeType === 'text/css')
    .map(({ content }) => (typeof content === 'string' ? content : new TextDecoder().decode(content)));
  return htmlSheets(html, styles.join('\n'));
}
