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
import { RateLimit, Sessions, SessionWatch } from '#sessions';
import type { Settings } from '#settings';
import { routeOf } from '../http/middleware.ts';
import { bearerToken, refusalUnlessAdmin, requireServiceKey } from './credentials.ts';
import { scopes } from './request-scope.ts';

export type Audience = 'user' | 'host' | 'admin' | 'anybody';

const AUDIENCE = Symbol('audience');
const SESSION_GONE = new Problem('session_gone');
const CLIENT_LEFT = new Problem('unavailable');

/** Without this, a route is for a signed-in user. */
export const OpenTo = (audience: Audience) =>
  applyDecorators(SetMetadata(AUDIENCE, audience), ApiExtension('x-audience', audience));

/** Checks every request's caller, and that the chat or attachment in its path is theirs, so that no route can forget to. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly sessions: Sessions,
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
    if (audience === 'user') await this.admitUser(request, response);
    if (audience === 'host') requireServiceKey(request, this.settings);
    const refusal = audience === 'admin' && refusalUnlessAdmin(request, response, this.settings);
    if (refusal) throw refusal;
    return true;
  }

  private async admitUser(request: Request, response: Response): Promise<void> {
    const caller = await this.sessions.authenticate(bearerToken(request));
    await this.rateLimit.count(caller.userId);
    const route = routeOf(request);
    const { id } = request.params;
    scopes.set(request, {
      caller,
      conversation: route.startsWith('/v1/conversations/:id')
        ? await this.conversations.get(caller.userId, id)
        : undefined,
      attachment: route.startsWith('/v1/attachments/:id')
        ? await this.attachments.get(caller.userId, id)
        : undefined,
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
