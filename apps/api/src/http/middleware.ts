import type { Request, RequestHandler } from 'express';
import { log } from '#common';

/** The pattern, such as /v1/attachments/:id. */
function routeOf(request: Request): string {
  // The dashboard's pages share one route, whose path is a list.
  const path = (request.route as { path?: unknown } | undefined)?.path;
  return typeof path === 'string' ? path : 'other';
}

/** Logs the route's pattern and never the URL, which may be a minted address or hold a search phrase. */
export const requestLog: RequestHandler = (request, response, next) => {
  const startedAt = performance.now();
  response.once('close', () => {
    const route = routeOf(request);
    const status = response.writableFinished ? response.statusCode : 'aborted';
    const entry = { method: request.method, route, status, ms: Math.round(performance.now() - startedAt) };
    log[route.startsWith('/health/') ? 'debug' : 'info'](entry, 'request');
  });
  next();
};

export const commonHeaders: RequestHandler = (_request, response, next) => {
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Referrer-Policy', 'no-referrer');
  response.setHeader('Cache-Control', 'no-store');
  next();
};
