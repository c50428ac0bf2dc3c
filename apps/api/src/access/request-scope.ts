// What the guard found out about a request, and the decorators that hand it to a controller.
import { createParamDecorator } from '@nestjs/common';
import type { Request } from 'express';
import type { Attachment } from '#attachments';
import type { Conversation } from '#conversations';
import type { Caller } from '#sessions';

interface RequestScope {
  caller: Caller;
  /** Aborts when the session ends or the client leaves. */
  lifetime: AbortSignal;
  conversation?: Conversation;
  attachment?: Attachment;
}

export const scopes = new WeakMap<Request, RequestScope>();

function fromScope<Key extends keyof RequestScope>(
  request: Request,
  key: Key,
): NonNullable<RequestScope[Key]> {
  const value = scopes.get(request)?.[key];
  if (value === undefined) throw new Error(`This route has no ${key}`);
  return value;
}

export const callerOf = (request: Request): Caller => fromScope(request, 'caller');

const decoratorFor = (key: keyof RequestScope) =>
  createParamDecorator((_data: unknown, context) =>
    fromScope(context.switchToHttp().getRequest<Request>(), key),
  );

/** What the `id` in a route's path names. */
export type Subject = 'conversation' | 'attachment';
export const SUBJECT = Symbol('subject');

/** A handler that asks for the chat or attachment thereby tells the guard to look it up within the caller's reach. */
function subjectDecorator(subject: Subject): () => ParameterDecorator {
  const parameter = decoratorFor(subject);
  return () => (target, method, index) => {
    Reflect.defineMetadata(SUBJECT, subject, Reflect.get(target, String(method)) as object);
    parameter()(target, method, index);
  };
}

export const TheCaller = decoratorFor('caller');
export const Lifetime = decoratorFor('lifetime');
export const OwnChat = subjectDecorator('conversation');
export const OwnAttachment = subjectDecorator('attachment');
