import type { Settings } from '#settings';
import type { UserEntity } from './user.entity.ts';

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

/** What a host has set for one user. Null leaves the installation's own setting in force. */
export type Overrides = Pick<UserEntity, 'model' | 'maxAttachmentMb' | 'maxAttachmentsPerMessage'>;

export type StoredUser = Pick<UserEntity, 'id' | 'externalId'> & Overrides;

export function withLimits(user: StoredUser, settings: Settings): User {
  return {
    userId: user.id,
    externalUserId: user.externalId ?? '',
    model: user.model,
    maxAttachmentMb: user.maxAttachmentMb ?? settings.MAX_ATTACHMENT_MB,
    maxAttachmentsPerMessage: user.maxAttachmentsPerMessage ?? settings.MAX_ATTACHMENTS_PER_MESSAGE,
  };
}
