import { createBullBoard } from '@bull-board/api';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import { ExpressAdapter } from '@bull-board/express';
import type { INestApplication } from '@nestjs/common';
import type { RequestHandler } from 'express';
import { Redis } from 'ioredis';
import { answers, Jobs, Problem } from '#common';
import type { Settings } from '#settings';
import { refusalUnlessAdmin } from '../access/credentials.ts';
import { sendProblem } from '../http/problem.filter.ts';

const PATH = '/admin/queues';
/** Its page would otherwise load fonts from Google. */
const POLICY = "default-src 'self' 'unsafe-inline' data:; frame-ancestors 'none'";

/** Bull Board has no login of its own, and lies outside Nest's guards. */
export function serveDashboard(app: INestApplication, settings: Settings): void {
  const serverAdapter = new ExpressAdapter().setBasePath(PATH);
  const queues = Object.values(app.get(Jobs).queues).map((queue) => new BullMQAdapter(queue));
  createBullBoard({ queues, serverAdapter, options: { uiConfig: { boardTitle: 'Attache' } } });

  const redis = app.get(Redis);
  const guard: RequestHandler = async (request, response, next) => {
    response.set('Content-Security-Policy', POLICY);
    const refusal = refusalUnlessAdmin(request, response, settings);
    if (refusal) sendProblem(response, refusal);
    else if (!(await answers(redis))) sendProblem(response, new Problem('unavailable'));
    else next();
  };
  app.use(PATH, guard, serverAdapter.getRouter());
}
