const HEADER_LINE = /^[\w-]+:/;
/** Only mail programs write these. A note that quotes a mail has just From, To and Subject. */
const TRANSPORT_HEADER = /^(?:MIME-Version|Message-ID|Received|Return-Path|Delivered-To):/im;

/** Whether plain text is an e-mail in its source form. `head` is its first bytes, one to a character. */
export function isEml(head: string, extension: string): boolean {
  const start = head.replace(/^\xef\xbb\xbf/, '').trimStart();
  if (extension === 'eml') return HEADER_LINE.test(start.replace(/^From .*\r?\n/, ''));
  // A web page that was saved as one file is built like a mail, and a spreadsheet program opens some as tables.
  if (extension.startsWith('xls')) return false;
  const [headers = ''] = start.split(/\r?\n\r?\n/, 1);
  // A mail server's own headers can fill all of `head` before From comes.
  const hasSender = /^(?:From|Return-Path):/im.test(headers);
  return HEADER_LINE.test(start) && hasSender && TRANSPORT_HEADER.test(headers);
}
