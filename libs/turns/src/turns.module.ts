import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { ConversationsModule } from '#conversations';
import { PublisherModule, SubscriberModule } from '#events';
import { MessagesModule } from '#messages';
import { ModelsModule } from '#models';
import { ReadingModule } from '#reading';
import { SessionWatchModule } from '#sessions';
import { TextsModule } from '#texts';
import { Answerer } from './answerer.ts';
import { Leases } from './leases.ts';
import { Prompts } from './prompts.ts';
import { Rendering } from './rendering.ts';
import { Toolbox } from './tools/toolbox.ts';
import { Turns } from './turns.ts';

@Module({
  imports: [
    AttachmentsModule,
    ConversationsModule,
    MessagesModule,
    ModelsModule,
    ReadingModule,
    TextsModule,
    SessionWatchModule,
    PublisherModule,
    SubscriberModule,
  ],
  providers: [Turns, Answerer, Leases, Prompts, Rendering, Toolbox],
  exports: [Turns, Leases, Prompts, Rendering, Toolbox],
})
export class TurnsModule {}
