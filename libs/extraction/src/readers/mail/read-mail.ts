import { readFile } from 'node:fs/promises';
import type { ContainerOpener, Entry } from '../../containers/container.ts';
import { listEntries } from '../../containers/list-entries.ts';
import { memberLabel } from '../../containers/member-label.ts';
import { ExtractionError } from '../../extraction-error.ts';
import type { Source } from '../../source.ts';
import type { Warning } from '../../warnings.ts';
import { rtfToText } from '../documents/rtf/read-rtf.ts';
import { htmlToText } from '../html/read-html.ts';
import { singleSection } from '../read-text.ts';
import type { Reader } from '../reader.ts';
import { withoutDecoration } from './inline-pictures.ts';
import type { Mail } from './mail.ts';
import { parseEml } from './parse-eml.ts';
import { parseMsg } from './parse-msg.ts';

const WEB_PICTURE = /<img\b[^<>]*\bsrc=["']?(?:https?:)?\/\//i;

const LOST_CHARACTERS: Warning = {
  code: 'damaged',
  detail:
    'Some characters are not in the encoding that the mail names, and were lost. Each is shown as \ufffd.',
};

/** A mail's own text is its headers, the list of its attachments, and its body. */
export const readMail: Reader = async (source) => {
  const mail = await parseMail(source);
  const body = bodyOf(mail);
  const headers = mail.headers.map(([name, value]) =>
    value?.trim() ? `${name}: ${value.replace(/\s+/g, ' ').trim()}\n` : '',
  );
  // The list comes before the body, so that a long thread does not push it past the budget.
  const list = mail.attachments.length > 0 ? `Attachments:\n${listEntries(entriesOf(mail))}` : '';
  const hasWebPictures = WEB_PICTURE.test(mail.html ?? '') && body.text.includes('[Picture ');
  const note = hasWebPictures ? '\n[Pictures that the mail loads from the web are not fetched]\n' : '';
  const text = `${headers.join('')}${list}\n${body.text.trim()}\n${note}`;
  const warnings = [
    ...mail.warnings,
    ...body.warnings,
    ...(text.includes('\ufffd') ? [LOST_CHARACTERS] : []),
  ];
  return { ...singleSection([text]), warnings: () => warnings };
};

export const openMail: ContainerOpener = async (source) => ({
  entries: entriesOf(await parseMail(source)),
  [Symbol.asyncDispose]: () => Promise.resolve(),
});

async function parseMail({ path, format }: Source): Promise<Mail> {
  const file = await readFile(path);
  const mail = format === 'msg' ? parseMsg(file) : await parseEml(file);
  // A slash in an attachment's name, as in the subject "Invoice 12/2024", is no folder.
  const attachments = mail.attachments.map((it, index) => ({
    ...it,
    name: memberLabel(it.name, `attachment-${index + 1}`).replaceAll('/', '_'),
  }));
  return { ...mail, attachments, ...(mail.html && (await withoutDecoration(mail.html, attachments))) };
}

function entriesOf({ attachments }: Mail): Entry[] {
  return attachments.map(({ name, bytes }) => ({
    label: name,
    sizeBytes: bytes.length,
    content: () => [bytes],
  }));
}

/** Takes the richest form of the body, as a mail program does: only those keep tables and struck-out text. */
function bodyOf({ html, rtf, text = '' }: Mail): { text: string; warnings: Warning[] } {
  try {
    const rich = html ? htmlToText(html) : rtf && rtfToText(rtf);
    if (rich?.text.trim()) return rich;
  } catch (error) {
    if (!(error instanceof ExtractionError) || !text) throw error;
  }
  return { text, warnings: [] };
}
