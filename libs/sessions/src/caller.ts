import type { Settings } from '#settings';

/** A user, with the limits that hold for them. */
export interface User {
  userId: string;
  /** The host's own id for the user. */
  externalUserId: string;
  /** Null for the default model. */
  model: string | null;
  maxAttachmentMb: number;
  maxAttachmentsPerMessage: number;
}

/** The live session that a request or socket acts for. */
export interface Caller extends User {
  sessionId: string;
}

/** A User from `users u`, in a statement whose values start with `defaultLimits`. */
export const USER_COLUMNS = `u.id AS user_id, u.external_id AS external_user_id, u.model,
  coalesce(u.max_attachment_mb, $1) AS max_attachment_mb,
  coalesce(u.max_attachments_per_message, $2) AS max_attachments_per_message`;

export function defaultLimits(settings: Settings): number[] {
  return [settings.MAX_ATTACHMENT_MB, settings.MAX_ATTACHMENTS_PER_MESSAGE];
}
