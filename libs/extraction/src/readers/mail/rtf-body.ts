import { decompressRTF } from '@kenjiuno/decompressrtf';
import iconv from 'iconv-lite';
import { deEncapsulateSync } from 'rtf-stream-parser';
import type { Mail } from './mail.ts';

/** The marker stands in the RTF's header. */
const HEADER_BYTES = 256;

/** The body that Outlook keeps as compressed RTF. Most often that only wraps the HTML in which the mail was written. */
export function rtfBody(compressed: Uint8Array): Pick<Mail, 'html' | 'rtf'> {
  try {
    const rtf = Buffer.from(decompressRTF(Array.from(compressed)));
    if (!rtf.subarray(0, HEADER_BYTES).includes('\\fromhtml1')) return { rtf };
    const decode = (bytes: Buffer, encoding: string) => iconv.decode(bytes, encoding);
    const options = { decode, mode: 'html', replaceSymbolFontChars: true, outlookQuirksMode: true } as const;
    return { html: deEncapsulateSync(rtf, options).text.toString() };
  } catch {
    // A damaged RTF body leaves the plain one, which has the same words.
    return {};
  }
}
