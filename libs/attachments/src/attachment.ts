import type { ChatEvent, RowEventName } from '#events';
import type { Format, Kind } from '#extraction';
import type { ReadingFacts } from '#texts';

export const FAILURES = [
  'unreadable',
  'password_protected',
  'too_large',
  'no_vision_model',
  'model_error',
  'timeout',
  'crashed',
] as const;
export type Failure = (typeof FAILURES)[number];

export type Status = 'pending' | 'ready' | 'failed';

/** What a file is, as told at its admission. A link has no bytes, and knows only what its sender claimed. */
export interface Content {
  filename: string;
  kind: Kind | 'link';
  format: Format | null;
  mimeType: string | null;
  encoding: string | null;
  sizeBytes: number | null;
  contentSha256: string | null;
  uri: string | null;
  objectId: string | null;
}

export interface Attachment extends Content, ReadingFacts {
  id: string;
  seq: number;
  userId: string;
  conversationId: string;
  messageId: string | null;
  resourceId: string;
  status: Status;
  error: Failure | null;
  version: number;
  generation: number;
  readingId: string | null;
  /** The pages without a text layer in all that has been read, which may go past the budget. */
  knownPixelPages: number[];
  /** A ready picture or scan that has no text. */
  pixels: boolean;
  createdAt: Date;
}

/** Selects Attachments as `a` from a table or CTE with the attachments' columns. */
export function selectAttachments(from = 'attachments'): string {
  return `
    SELECT a.id, a.seq, a.user_id, a.conversation_id, a.message_id, a.resource_id, a.filename, a.kind, a.format,
           a.mime_type, a.encoding, a.size_bytes, a.content_sha256, a.uri, a.object_id, a.status, a.error,
           a.version, a.generation, a.reading_id, a.created_at, r.pages, r.width, r.height, r.frames,
           coalesce(r.text_chars, 0) AS text_chars,
           coalesce(r.truncated, false) AS truncated,
           coalesce(r.pixel_pages, '{}') AS pixel_pages,
           coalesce(r.stand_in_pages, '{}') AS stand_in_pages,
           coalesce(r.all_pixel_pages, r.pixel_pages, '{}') AS known_pixel_pages,
           coalesce(r.text_chars = 0 AND r.pixel_pages <> '{}', false) AS pixels
    FROM ${from} a LEFT JOIN readings r ON r.id = a.reading_id`;
}

export type RowState = Pick<Attachment, 'id' | 'conversationId' | 'status' | 'version'>;
export const ROW_STATE = 'id, conversation_id, status, version';

export function rowEvent(event: RowEventName, { id, conversationId, status, version }: RowState): ChatEvent {
  return { event, data: { conversationId, attachmentId: id, status, version } };
}
