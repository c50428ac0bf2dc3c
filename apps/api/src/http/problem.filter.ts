import { STATUS_CODES } from 'node:http';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { Response } from 'express';
import { isOutage, log, Metrics, Problem, PROBLEMS } from '#common';
import type { ProblemDto } from './problem.dto.ts';

/** How long the rest of a refused body is still read. Browsers show no answer until they have sent it all. */
const DRAIN_MS = 30_000;

export function asProblem(error: unknown): Problem {
  if (error instanceof Problem) {
    if (isOutage(error) && error.cause) log.warn({ error }, 'a server is away');
    return error;
  }
  // Nest's own refusals are for paths: one that no route has, or that cannot be decoded.
  if (error instanceof HttpException && error.getStatus() < 500) return new Problem('not_found');
  log.error({ error }, 'request failed');
  return new Problem('internal_error');
}

export function sendProblem(response: Response, { code, detail, limit, retryAfterSeconds }: Problem): void {
  const [status] = PROBLEMS[code];
  const body: ProblemDto = {
    type: 'about:blank',
    title: String(STATUS_CODES[status]),
    status,
    code,
    detail,
    limit,
  };
  if (retryAfterSeconds !== undefined) response.setHeader('Retry-After', retryAfterSeconds);
  if (status === 401 && !response.hasHeader('WWW-Authenticate'))
    response.setHeader('WWW-Authenticate', 'Bearer');
  response.status(status).type('application/problem+json').json(body);
  const request = response.req;
  if (!request.complete) setTimeout(() => request.complete || request.destroy(), DRAIN_MS).unref();
}

/** The one place where errors become HTTP. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly metrics: Metrics) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const response = host.switchToHttp().getResponse<Response>();
    const problem = asProblem(error);
    if (response.headersSent || response.destroyed) {
      response.destroy();
      return;
    }
    this.metrics.refusals.inc({ code: problem.code });
    sendProblem(response, problem);
  }
}
