import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { json, type Request, type Response } from 'express';
import type { Observable } from 'rxjs';
import { InjectSettings, invalidArgs, Problem } from '#common';
import { mebibytes, type Settings } from '#settings';
import { DEEPEST_BODY } from '#uploads';
import { onStall } from './stall.ts';

/** For a route whose JSON body holds a user's message, or that reads its body by itself. */
export const BodyKind = Reflector.createDecorator<'message' | 'streamed'>();

const ORDINARY_BYTES = mebibytes(1);

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

/** Reads JSON bodies. As an interceptor it runs after the guard, so strangers' bodies are never read. */
@Injectable()
export class JsonBodyInterceptor implements NestInterceptor {
  constructor(
    private readonly reflector: Reflector,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const request = context.switchToHttp().getRequest<Request>();
    const kind = this.reflector.get<'message' | 'streamed' | undefined>(BodyKind, context.getHandler());
    if (kind === 'streamed' || !['POST', 'PUT', 'PATCH'].includes(request.method)) return next.handle();

    let limit = ORDINARY_BYTES;
    // JSON may spend six bytes on a character.
    if (kind === 'message') limit += 6 * this.settings.CONTEXT_CHARS;
    const outcome = Promise.withResolvers();
    using _stall = onStall(request, this.settings, () => outcome.resolve(new Error('stalled')));
    json({ limit, type: () => true })(
      request,
      context.switchToHttp().getResponse<Response>(),
      outcome.resolve,
    );
    const fault = (await outcome.promise) as { type?: string } | undefined;

    if (fault?.type === 'entity.too.large')
      throw new Problem(kind === 'message' ? 'message_too_long' : 'too_large');
    if (fault || Array.isArray(request.body)) throw invalidArgs('body must be a JSON object');
    if (isDeeperThan(DEEPEST_BODY, request.body))
      throw invalidArgs(`body must be at most ${DEEPEST_BODY} levels deep`);
    request.body ??= {};
    return next.handle();
  }
}
