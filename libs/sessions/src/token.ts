import { hash, randomBytes } from 'node:crypto';

/** The start of every token that Attache mints. */
export const TOKEN_PREFIX = 'att_';

export const newToken = (): string => TOKEN_PREFIX + randomBytes(32).toString('base64url');

export const hashOf = (text: string): Buffer => hash('sha256', text, 'buffer');
