import {
  applyDecorators,
  Injectable,
  SetMetadata,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiExtension } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Attachments } from '#attachments';
import { InjectSettings, Problem } from '#common';
import { ConversationsRepository } from '#conversations';
import { Authenticator, RateLimit, SessionWatch } from '#sessions';
import type { Settings } from '#settings';
import { credentialsOf, refusalUnlessAdmin } from './credentials.ts';
import { scopes, SUBJECT, type Subject } from './request-scope.ts';

export type Audience = 'user' | 'host' | 'admin' | 'anybody';

const AUDIENCE = Symbol('audience');
const SESSION_GONE = new Problem('session_gone');
const CLIENT_LEFT = new Problem('unavailable');

/** Without this, a route is for a signed-in user. */
export const OpenTo = (audience: Audience) =>
  applyDecorators(SetMetadata(AUDIENCE, audience), ApiExtension('x-audience', audience));

/** Checks every request's caller, before its body is read. A handler can get its chat or attachment only from here. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly authenticator: Authenticator,
    private readonly sessionWatch: SessionWatch,
    private readonly rateLimit: RateLimit,
    private readonly conversations: ConversationsRepository,
    private readonly attachments: Attachments,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    // Each subscription brings its own token, which the gateway checks.
    if (context.getType() === 'ws') return true;
    const request = context.switchToHttp().getRequest<Request>();
    const response = context.switchToHttp().getResponse<Response>();
    const targets = [context.getHandler(), context.getClass()];
    const audience = this.reflector.getAllAndOverride<Audience | undefined>(AUDIENCE, targets) ?? 'user';
    const subject = this.reflector.get<Subject | undefined>(SUBJECT, context.getHandler());
    if (audience === 'user') await this.admitUser(request, response, subject);
    if (audience === 'host' && !this.authenticator.isServiceKey(credentialsOf(request).token))
      throw new Problem('session_gone', { detail: 'This call takes the SERVICE_KEY as its bearer token.' });
    const refusal = audience === 'admin' && refusalUnlessAdmin(request, response, this.settings);
    if (refusal) throw refusal;
    return true;
  }

  private async admitUser(request: Request, response: Response, subject: Subject | undefined): Promise<void> {
    const caller = await this.authenticator.authenticate(credentialsOf(request));
    await this.rateLimit.count(caller.userId);
    const { id } = request.params;
    scopes.set(request, {
      caller,
      conversation: subject === 'conversation' ? await this.conversations.get(caller, id) : undefined,
      attachment: subject === 'attachment' ? await this.attachments.get(caller, id) : undefined,
      lifetime: this.lifetime(caller.sessionId, response),
    });
  }

  private lifetime(sessionId: string, response: Response): AbortSignal {
    if (response.destroyed) throw CLIENT_LEFT;
    const lifetime = new AbortController();
    const watch = this.sessionWatch.watch(sessionId, () => lifetime.abort(SESSION_GONE));
    response.once('close', () => {
      watch[Symbol.dispose]();
      if (!response.writableFinished) lifetime.abort(CLIENT_LEFT);
    });
    return lifetime.signal;
  }
}
