import { isUtf8 } from 'node:buffer';
import type { Request, Response } from 'express';
import { Problem } from '#common';
import { isSameSecret, type Credentials } from '#sessions';
import { requireSetting, type Settings } from '#settings';

export function credentialsOf({ headers }: Request): Credentials {
  const user = headers['attache-user'];
  return {
    token: /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1],
    actingFor: typeof user === 'string' ? headerText(user) : undefined,
  };
}

/** Node reads a header as Latin-1, which is how `fetch` and Python write it. curl, Go and others write UTF-8. */
function headerText(value: string): string {
  const bytes = Buffer.from(value, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : value;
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
