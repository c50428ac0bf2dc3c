import { Module } from '@nestjs/common';
import { Subscriber } from './subscriber.ts';

/** Only an API imports this: a worker hears nothing, and so needs no subscription. */
@Module({ providers: [Subscriber], exports: [Subscriber] })
export class SubscriberModule {}
