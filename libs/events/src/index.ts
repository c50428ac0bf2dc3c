export type { ChatEvent, RowEventName } from './chat-event.ts';
export { PublisherModule, SubscriberModule } from './events.module.ts';
export { Publisher } from './publisher.ts';
export { Subscriber } from './subscriber.ts';
