import { storable, type Reach } from '#common';
import type { Settings } from '#settings';
import type { UserEntity } from './user.entity.ts';

export const LONGEST_USER_ID = 512;
/** A session needs this to use chats and files. */
export const USER_PERMISSION = 'agent';

/** Whether this can be a host's own id for a user. */
export function isUserId(value: unknown): value is string {
  return (
    typeof value === 'string' && value !== '' && value.length <= LONGEST_USER_ID && value === storable(value)
  );
}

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
export interface Caller extends User, Reach {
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
