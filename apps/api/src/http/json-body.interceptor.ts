import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { json, type Request, type Response } from 'express';
import type { Observable } from 'rxjs';
import { InjectSettings, invalidArgs, Problem } from '#common';
import { mebibytes, type Settings } from '#settings';
import { callerOf } from '../access/request-scope.ts';
import { onStall } from './stall.ts';

/** For a route whose body is not an ordinary small JSON object. */
export const BodyKind = Reflector.createDecorator<'multipart' | 'message' | 'inline-files'>();

const ORDINARY_BYTES = mebibytes(1);
/** Validation recurses, and a much deeper body would overflow the stack. */
const DEEPEST = 32;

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
    const kind = this.reflector.get<'multipart' | 'message' | 'inline-files' | undefined>(
      BodyKind,
      context.getHandler(),
    );
    if (kind === 'multipart' || !['POST', 'PUT', 'PATCH'].includes(request.method)) return next.handle();

    let limit = ORDINARY_BYTES;
    // JSON may spend six bytes on a character, and base64 four on three.
    if (kind === 'message') limit += 6 * this.settings.CONTEXT_CHARS;
    if (kind === 'inline-files') limit += Math.ceil(1.4 * mebibytes(callerOf(request).maxAttachmentMb + 16));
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
    if (isDeeperThan(DEEPEST, request.body)) throw invalidArgs(`body must be at most ${DEEPEST} levels deep`);
    request.body ??= {};
    return next.handle();
  }
}
