import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { ContentModule } from '#content';
import { ConversationsModule, LeasesModule } from '#conversations';
import { ModelsModule } from '#models';
import { SessionWatchModule } from '#sessions';
import { ToolsModule } from '#tools';
import { Answerer } from './answerer.ts';
import { Prompts } from './prompts.ts';
import { Rendering } from './rendering.ts';
import { Turns } from './turns.ts';

@Module({
  imports: [
    AttachmentsModule,
    ContentModule,
    ConversationsModule,
    LeasesModule,
    ModelsModule,
    SessionWatchModule,
    ToolsModule,
  ],
  providers: [Turns, Answerer, Prompts, Rendering],
  exports: [Turns, Prompts, Rendering],
})
export class TurnsModule {}
