import { Module } from '@nestjs/common';
import { PublisherModule, SubscriberModule } from '#events';
import { RateLimit } from './rate-limit.ts';
import { SessionWatch } from './session-watch.ts';
import { Sessions } from './sessions.ts';
import { Users } from './users.ts';

@Module({
  imports: [PublisherModule],
  providers: [Sessions, Users, RateLimit],
  exports: [Sessions, Users, RateLimit],
})
export class SessionsModule {}

@Module({ imports: [SessionsModule, SubscriberModule], providers: [SessionWatch], exports: [SessionWatch] })
export class SessionWatchModule {}
