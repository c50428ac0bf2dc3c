import { hash, timingSafeEqual } from 'node:crypto';
import type { Request, Response } from 'express';
import { Problem } from '#common';
import { requireSetting, type Settings } from '#settings';

function isSameSecret(given: string, secret: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', secret, 'buffer'));
}

export function bearerToken(request: Request): string | undefined {
  return /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

export function requireServiceKey(request: Request, settings: Settings): void {
  if (isSameSecret(bearerToken(request) ?? '', requireSetting(settings, 'SERVICE_KEY'))) return;
  throw new Problem('session_gone', { detail: 'This call takes the SERVICE_KEY as its bearer token.' });
}

/** The refusal for anybody but the admin, with the challenge that makes a browser ask for the password. */
export function refusalUnlessAdmin(
  request: Request,
  response: Response,
  settings: Settings,
): Problem | undefined {
  const encoded = /^Basic +(.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
  const expected = `admin:${requireSetting(settings, 'ADMIN_PASSWORD')}`;
  if (isSameSecret(Buffer.from(encoded, 'base64').toString(), expected)) return undefined;
  response.setHeader('WWW-Authenticate', 'Basic realm="Attache", charset="UTF-8"');
  return new Problem('session_gone', { detail: 'Sign in as admin, with the ADMIN_PASSWORD.' });
}
