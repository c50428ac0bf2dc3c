import { Module } from '@nestjs/common';
import { Publisher } from './publisher.ts';
import { Subscriber } from './subscriber.ts';

@Module({ providers: [Publisher], exports: [Publisher] })
export class PublisherModule {}

/** Apart from the publisher, because a worker hears nothing and needs no subscription. */
@Module({ providers: [Subscriber], exports: [Subscriber] })
export class SubscriberModule {}
