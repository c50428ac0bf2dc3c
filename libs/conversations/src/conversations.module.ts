import { Module } from '@nestjs/common';
import { PublisherModule } from '#events';
import { Conversations } from './conversations.ts';

@Module({ imports: [PublisherModule], providers: [Conversations], exports: [Conversations] })
export class ConversationsModule {}
