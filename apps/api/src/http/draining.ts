import type { Server } from 'node:http';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';

/** On shutdown, closes each connection as soon as its request is answered. Node closes only those idle at the time. */
@Injectable()
export class Draining implements OnModuleDestroy {
  constructor(private readonly host: HttpAdapterHost) {}

  onModuleDestroy(): void {
    const server = this.host.httpAdapter.getHttpServer() as Server;
    server.prependListener('request', (_request, response) => response.setHeader('Connection', 'close'));
    setInterval(() => server.closeIdleConnections(), 50).unref();
  }
}
