import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import PostalMime, { decodeWords, type Address, type Attachment } from 'postal-mime';
import { guessEncoding } from '../../detection/guess-encoding.ts';
import { throwAsUnreadable } from '../../extraction-error.ts';
import { encodingWarning, type Warning } from '../../warnings.ts';
import { mailbox, type Mail, type MailAttachment } from './mail.ts';

/** A byte order mark, or the line that a mailbox puts before each mail. */
const PREAMBLE = /^(?:\xef\xbb\xbf)?\s*(?:From .*\r?\n)?/;
/** Digital signatures, which say nothing to a reader. */
const SIGNATURE = /^application\/(?:x-)?(?:pkcs7|pgp)-signature$/;
const EXTENSIONS: Partial<Record<string, string>> = { 'text/plain': 'txt', 'text/calendar': 'ics' };
/** The detector has seen enough long before this. */
const SAMPLE_BYTES = 64 * 1024;

export async function parseEml(file: Buffer): Promise<Mail> {
  const source = file.toString('latin1');
  const raw = file.subarray(PREAMBLE.exec(source)?.[0].length);
  const guessed =
    isUtf8(raw) || /charset\s*=/i.test(source)
      ? null
      : guessEncoding(raw.subarray(0, SAMPLE_BYTES)).toLowerCase();
  const email = await PostalMime.parse(guessed ? iconv.decode(raw, guessed) : withTrueCharset(raw), {
    forceRfc822Attachments: true,
  }).catch(throwAsUnreadable);
  const header = (name: string) => email.headers.find(({ key }) => key === name)?.value;
  return {
    headers: [
      ['From', addresses(email.from && [email.from])],
      ['Reply-To', addresses(email.replyTo)],
      ['To', addresses(email.to)],
      ['Cc', addresses(email.cc)],
      ['Bcc', addresses(email.bcc)],
      // As it was written, since the sender's own time zone decides on which day it was sent.
      ['Date', header('date')],
      ['Subject', email.subject],
    ],
    html: email.html,
    text: email.text,
    attachments: email.attachments.filter(({ mimeType }) => !SIGNATURE.test(mimeType)).map(attachmentOf),
    warnings: [...(guessed ? [encodingWarning(guessed)] : []), ...cutShort(source, header('content-type'))],
  };
}

/** Scripts that send mail often write UTF-8, and leave the default charset in its header. */
function withTrueCharset(raw: Buffer): Buffer | string {
  return isAscii(raw) || !isUtf8(raw) ? raw : raw.toString().replace(/(?<=charset="?)us-ascii/gi, 'utf-8');
}

function addresses(list: Address[] | undefined): string | undefined {
  const written = list?.map(({ name, address, group }) =>
    group ? `${name}: ${addresses(group)};` : mailbox(name, address),
  );
  return written?.join(', ');
}

function attachmentOf({ filename, mimeType, content, contentId }: Attachment, index: number): MailAttachment {
  const bytes = Buffer.from(content as ArrayBuffer);
  const name = filename || unnamed(mimeType, bytes, index);
  const lacksExtension = mimeType === 'message/rfc822' && !/\.eml$/i.test(name);
  return { name: lacksExtension ? `${name}.eml` : name, bytes, contentId: contentId?.replace(/^<|>$/g, '') };
}

/** A forwarded mail goes by its subject, as mail programs show it. */
function unnamed(mimeType: string, bytes: Buffer, index: number): string {
  if (mimeType === 'message/rfc822') {
    const subject = /^Subject:[ \t]*(.*(?:\r?\n[ \t].*)*)/im.exec(
      bytes.toString('utf8', 0, SAMPLE_BYTES),
    )?.[1];
    return subject ? decodeWords(subject.replace(/\s+/g, ' ')) : `mail-${index + 1}`;
  }
  // Most short subtypes, such as png and csv, are the extension too.
  const extension = EXTENSIONS[mimeType] ?? /\/([a-z]{3,4})$/.exec(mimeType)?.[1];
  return `attachment-${index + 1}${extension ? `.${extension}` : ''}`;
}

/** A mail of several parts ends with its boundary and two hyphens. */
function cutShort(source: string, contentType = ''): Warning[] {
  const [, quoted, bare] = /^multipart\/.*\bboundary\s*=\s*(?:"([^"]+)"|([^\s;]+))/is.exec(contentType) ?? [];
  const boundary = quoted ?? bare;
  if (!boundary || source.includes(`--${boundary}--`)) return [];
  return [
    { code: 'damaged', detail: 'The mail is cut short, so its end or some attachments may be missing.' },
  ];
}
