import { AttacheError, hasCode } from '../error.ts';
import { explainFailure } from '../failures.ts';
import type { Attachment } from '../types.ts';

/** One file of the next message, from the moment it is picked. */
export interface TrayItem {
  /** Stays the same when the upload becomes an attachment. */
  key: string;
  filename: string;
  state: 'uploading' | 'processing' | 'ready' | 'failed';
  /** Of the present state, from 0 to 1, where it is known. */
  progress?: number;
  /** Once the server has the file. */
  row?: Attachment;
  /** For `failed`: what to tell the user, and whether `retry` may help. */
  failure?: { sentence: string; retryable: boolean };
}

/** A file that the server does not have yet. */
export interface Upload {
  key: string;
  file: File;
  progress: number;
  cancel: AbortController;
  failure?: TrayItem['failure'];
}

export function itemOfUpload({ key, file, progress, failure }: Upload): TrayItem {
  const item = { key, filename: file.name };
  return failure ? { ...item, state: 'failed', failure } : { ...item, state: 'uploading', progress };
}

/** A tray sends an item's key as the upload's idempotency key, so the attachment brings it back. */
export const keyOf = (attachment: Attachment): string => attachment.idempotencyKey ?? attachment.id;

export function itemOfAttachment(attachment: Attachment, progress: number | undefined): TrayItem {
  const item = { key: keyOf(attachment), filename: attachment.filename, row: attachment };
  if (attachment.status === 'failed')
    return { ...item, state: 'failed', failure: explainFailure(attachment) };
  return attachment.status === 'ready'
    ? { ...item, state: 'ready' }
    : { ...item, state: 'processing', progress };
}

export function explainRefusal(error: unknown): NonNullable<TrayItem['failure']> {
  const sentence = error instanceof AttacheError ? error.message : 'The upload failed. Try again.';
  const fileIsAtFault = hasCode(
    error,
    'file_unreadable',
    'empty_file',
    'too_large',
    'unsupported_type',
    'unsupported_encoding',
  );
  return { sentence, retryable: !fileIsAtFault };
}

export const isUnsettled = ({ state }: TrayItem): boolean => state === 'uploading' || state === 'processing';
