import type { Warning } from '../../warnings.ts';

export interface MailAttachment {
  name: string;
  bytes: Uint8Array;
  /** What the HTML body calls a picture that it shows, without `cid:`. */
  contentId?: string | undefined;
}

/** An e-mail, whichever format it was saved in. */
export interface Mail {
  /** Such as `['From', 'Orders <orders@example.com>']`, in the order to show them. */
  headers: [name: string, value: string | undefined][];
  html?: string | undefined;
  rtf?: Buffer | undefined;
  text?: string | undefined;
  attachments: MailAttachment[];
  warnings: Warning[];
}

/** `Orders <orders@example.com>`, or whichever of the two is known. */
export function mailbox(name: string | undefined, address: string | undefined): string {
  return name && address && name !== address ? `${name} <${address}>` : address || name || '';
}
