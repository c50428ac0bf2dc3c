import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { WsAdapter } from '@nestjs/platform-ws';
import { CommonModule, nestLogger, type Foundation } from '#common';
import { SettingsError } from '#settings';
import { ApiModule } from './api.module.ts';
import { commonHeaders, requestLog } from './http/middleware.ts';
import { serveOpenApi } from './openapi/serve-openapi.ts';
import { serveDashboard } from './operations/dashboard.ts';
import { servePage } from './web/serve-page.ts';

export async function startApi(foundation: Foundation): Promise<NestExpressApplication> {
  const { settings } = foundation;
  const app = await NestFactory.create<NestExpressApplication>(
    { module: ApiModule, imports: [CommonModule.on(foundation)] },
    // Bodies are read only after the caller has been checked.
    { logger: nestLogger, abortOnError: false, bodyParser: false },
  );
  app.disable('x-powered-by').disable('etag').use(requestLog, commonHeaders);
  app.enableCors({
    origin: settings.CORS_ORIGINS,
    exposedHeaders: ['Retry-After', 'Content-Disposition', 'Content-Range'],
    maxAge: 600,
  });
  // One message at a time, so that a socket's subscribe and unsubscribe keep their order.
  app.useWebSocketAdapter(new WsAdapter(app, { maxPayload: 16 * 1024, maxConcurrentMessages: 1 }));
  serveDashboard(app, settings);
  serveOpenApi(app);
  servePage(app, settings);

  const server = app.getHttpServer();
  // A large file on a slow line needs longer than Node's five minutes. One that stalls is cut off much sooner.
  server.requestTimeout = 60 * 60_000;
  // Longer than the idle time of common load balancers, which would otherwise reuse a connection as it closes.
  server.keepAliveTimeout = 65_000;
  await app.init();
  await app.listen(settings.PORT, settings.HOST).catch((error: unknown) => {
    throw new SettingsError(`Cannot listen on HOST and PORT: ${(error as Error).message}`);
  });
  return app;
}
