import { Module } from '@nestjs/common';
import { SubscriberModule } from '#common';
import { Authenticator } from './authenticator.ts';
import { HostTokens } from './host-tokens.ts';
import { RateLimit } from './rate-limit.ts';
import { SessionWatch } from './session-watch.ts';
import { SessionsRepository } from './sessions.repository.ts';
import { Sessions } from './sessions.ts';
import { UsersRepository } from './users.repository.ts';
import { Users } from './users.ts';

const providers = [
  Authenticator,
  HostTokens,
  Sessions,
  SessionsRepository,
  Users,
  UsersRepository,
  RateLimit,
];

@Module({ providers, exports: providers })
export class SessionsModule {}

@Module({ imports: [SessionsModule, SubscriberModule], providers: [SessionWatch], exports: [SessionWatch] })
export class SessionWatchModule {}
