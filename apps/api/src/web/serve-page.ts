import { fileURLToPath } from 'node:url';
import type { NestExpressApplication } from '@nestjs/platform-express';
import express from 'express';
import type { Settings } from '#settings';

/** Where the build puts the page, seen from this file's own place in the build. */
const PAGE = fileURLToPath(new URL('../../../web/', import.meta.url));

export function servePage(app: NestExpressApplication, { PUBLIC_URL }: Settings): void {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    // Minted addresses name PUBLIC_URL, also when the page was reached under another name.
    `img-src 'self' ${PUBLIC_URL}/files/`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

  app.getHttpAdapter().get('/', (_request, response: express.Response) => {
    response.set({ 'Content-Security-Policy': policy, 'Cross-Origin-Opener-Policy': 'same-origin' });
    response.sendFile('index.html', { root: PAGE });
  });
  // Their names hold a hash of their content.
  const setHeaders = (response: express.Response) =>
    response.set('Cache-Control', 'max-age=31536000, immutable');
  app.use('/assets', express.static(`${PAGE}assets`, { index: false, redirect: false, setHeaders }));
}
