import { isAscii, isUtf8 } from 'node:buffer';
import msgreader, { type FieldsData } from '@kenjiuno/msgreader';
import iconv from 'iconv-lite';
import { guessEncoding } from '../../detection/guess-encoding.ts';
import { ExtractionError, parseOrUnreadable } from '../../extraction-error.ts';
import { encodingWarning, type Warning } from '../../warnings.ts';
import { encodingOfCodePage, isSystemPage, systemPageOf } from './code-pages.ts';
import { mailbox, type Mail, type MailAttachment } from './mail.ts';
import { rtfBody } from './rtf-body.ts';

const MsgReader = msgreader.default;
type MsgReader = InstanceType<typeof MsgReader>;

/** The type of a property whose text is in the mail's code page, and not in Unicode. */
const LEGACY_STRING = 0x001e;
/** The library reports each text twice: its bytes, and a stub of this size that holds its length. */
const PROPERTY_STUB_BYTES = 8;

/** The names of the library's fields that are used here as text. */
const TEXT_FIELD =
  /^(?:subject|body|bodyHtml|headers|name|email|(?:sender|sentRepresenting|smtp|fileName)\w*|pidContentId|clientSubmitTime|messageDeliveryTime|appt(?:\w+Whole|Location))$/;

/** Outlook's own format. */
export function parseMsg(file: Buffer): Mail {
  const { reader, fields, warnings } = openDecoded(file);
  const recipients = (type: FieldsData['recipType']) =>
    fields.recipients
      ?.filter(({ recipType = 'to' }) => recipType === type)
      .map(({ name, smtpAddress, email }) => mailbox(name, internetAddress(smtpAddress, email)))
      .join(', ');
  const { senderSmtpAddress, senderEmail, sentRepresentingSmtpAddress, compressedRtf } = fields;
  const sentAt = /^Date:[ \t]*(.+)/im.exec(fields.headers ?? '')?.[1];
  const html = fields.bodyHtml ?? (fields.html && decodeHtml(Buffer.from(fields.html), fields, warnings));
  return {
    headers: [
      [
        'From',
        mailbox(
          fields.senderName,
          internetAddress(senderSmtpAddress, senderEmail, sentRepresentingSmtpAddress),
        ),
      ],
      ['To', recipients('to')],
      ['Cc', recipients('cc')],
      ['Bcc', recipients('bcc')],
      ['Date', sentAt ?? fields.clientSubmitTime ?? fields.messageDeliveryTime],
      ['Subject', fields.subject],
      ['Starts', fields.apptStartWhole],
      ['Ends', fields.apptEndWhole],
      ['Location', fields.apptLocation],
    ],
    text: fields.body,
    ...(html ? { html } : compressedRtf && rtfBody(compressedRtf)),
    attachments: (fields.attachments ?? []).flatMap((it, index) => attachmentOf(reader, it, index, warnings)),
    warnings,
  };
}

/** The library leaves code pages to its caller, so a mail that needs one is parsed a second time. */
function openDecoded(file: Buffer) {
  const legacyTexts: Uint8Array[] = [];
  const first = open(file, {
    propertyObserver(_fields, tag, bytes) {
      if ((tag & 0xffff) === LEGACY_STRING && bytes) legacyTexts.push(bytes);
    },
  });
  const warnings: Warning[] = [];
  const { messageCodepage, internetCodepage, messageLocaleId } = first.fields;
  const declared =
    encodingOfCodePage(messageCodepage) ??
    encodingOfCodePage(isSystemPage(internetCodepage) ? internetCodepage : systemPageOf(messageLocaleId));
  if (legacyTexts.length === 0) return { ...first, warnings };
  const sample = Buffer.concat(legacyTexts.filter(({ length }) => length !== PROPERTY_STUB_BYTES));
  return { ...open(file, { ansiEncoding: declared ?? guess(sample, warnings) }), warnings };
}

function open(file: Buffer, config: MsgReader['parserConfig']) {
  const reader = new MsgReader(new DataView(file.buffer, file.byteOffset, file.length));
  reader.parserConfig = config;
  const fields = parseOrUnreadable(() => reader.getFileData());
  if (fields.error || !hasSoundTypes(fields)) throw new ExtractionError('unreadable');
  return { reader, fields };
}

/** Each property states its own type, so in a damaged file a subject can be a number. */
function hasSoundTypes(fields: FieldsData): boolean {
  const isText = (value: unknown, name: string) => typeof value === 'string' || !TEXT_FIELD.test(name);
  const parts = [fields.recipients, fields.attachments, fields.innerMsgContentFields].flatMap(
    (part) => part ?? [],
  );
  return Object.entries(fields).every(([name, value]) => isText(value, name)) && parts.every(hasSoundTypes);
}

function decodeHtml(bytes: Buffer, { internetCodepage }: FieldsData, warnings: Warning[]): string {
  const declared = encodingOfCodePage(internetCodepage);
  return iconv.decode(
    bytes,
    !isAscii(bytes) && isUtf8(bytes) ? 'utf-8' : (declared ?? guess(bytes, warnings)),
  );
}

function guess(bytes: Buffer, warnings: Warning[]): string {
  if (isUtf8(bytes)) return 'utf-8';
  const encoding = guessEncoding(bytes).toLowerCase();
  if (!warnings.some(({ code }) => code === 'encoding_guessed')) warnings.push(encodingWarning(encoding));
  return encoding;
}

/** Within Exchange an address is a directory path, which tells a reader nothing. */
function internetAddress(...addresses: (string | undefined)[]): string | undefined {
  return addresses.find((address) => address?.includes('@'));
}

function attachmentOf(
  reader: MsgReader,
  fields: FieldsData,
  index: number,
  warnings: Warning[],
): MailAttachment[] {
  const { innerMsgContentFields: mail, attachMimeTag, pidContentId } = fields;
  const given =
    fields.fileName || fields.fileNameShort || fields.name || mail?.subject || `attachment-${index + 1}`;
  // A signed mail keeps its body and attachments in one attachment, which is a mail itself.
  const name =
    attachMimeTag === 'multipart/signed'
      ? 'signed.eml'
      : mail
        ? `${(fields.name || given).replace(/\.msg$/i, '')}.msg`
        : given;
  if (!mail && fields.dataId === undefined) {
    warnings.push({
      code: 'not_read',
      detail: `"${name}" was not read, because it is a link or an embedded object.`,
    });
    return [];
  }
  return [
    { name, bytes: parseOrUnreadable(() => reader.getAttachment(fields).content), contentId: pidContentId },
  ];
}
