import { PassThrough } from 'node:stream';
import {
  createParamDecorator,
  Injectable,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
} from '@nestjs/common';
import type { Request } from 'express';
import { finalize, type Observable } from 'rxjs';
import { inBackground, InjectSettings, invalidArgs, Problem } from '#common';
import { mebibytes, type Settings } from '#settings';
import { InlineFiles, type ResourcesBody } from '#uploads';
import { callerOf } from '../access/request-scope.ts';
import { onStall } from '../http/stall.ts';

const bodies = new WeakMap<Request, ResourcesBody>();

/** The files that the body of this request held in base64. */
export const TheInlineFiles = createParamDecorator(
  (_data: unknown, context) => bodies.get(context.switchToHttp().getRequest<Request>())?.inlineFiles,
);

/** Reads a JSON body that may hold whole files. They stay on disk until the request has been handled. */
@Injectable()
export class ResourcesBodyInterceptor implements NestInterceptor {
  constructor(
    private readonly inlineFiles: InlineFiles,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const request = context.switchToHttp().getRequest<Request>();
    // Base64 spends four bytes on three.
    const mostBytes = mebibytes(1) + Math.ceil(1.4 * mebibytes(callerOf(request).maxAttachmentMb + 16));
    if (Number(request.headers['content-length']) > mostBytes) throw new Problem('too_large');
    const body = await this.receive(request, mostBytes);
    bodies.set(request, body);
    request.body = body.json;
    const deleteFiles = () =>
      inBackground('remove inline files', Promise.resolve(body[Symbol.asyncDispose]()));
    return next.handle().pipe(finalize(deleteFiles));
  }

  private async receive(request: Request, mostBytes: number): Promise<ResourcesBody> {
    const text = new PassThrough({ encoding: 'utf8' });
    const breakOff = () => text.destroy(invalidArgs('body must be a JSON object'));
    using _stall = onStall(request, this.settings, breakOff);
    let bytes = 0;
    request.once('error', breakOff).on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > mostBytes) text.destroy(new Problem('too_large'));
    });
    try {
      return await this.inlineFiles.receive(request.pipe(text.on('error', () => undefined)));
    } finally {
      // A browser shows no answer until it has sent its whole body, so the rest of a refused one is read too.
      request.unpipe(text).resume();
    }
  }
}
