import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { SubscriberModule } from '#common';
import { ContentModule } from '#content';
import { ConversationsModule, LeasesModule } from '#conversations';
import { ModelsModule } from '#models';
import { SessionsModule, SessionWatchModule } from '#sessions';
import { ToolsModule } from '#tools';
import { Answerer } from './answer/answerer.ts';
import { HostFiles } from './host-files.ts';
import { HostTools } from './host-tools.ts';
import { Chooser } from './chooser.ts';
import { HostChoices } from './host-choices.ts';
import { PictureTextChooser } from './picture-text-chooser.ts';
import { PromptLoader } from './prompt-loader.ts';
import { Prompts } from './prompts.ts';
import { Rendering } from './rendering.ts';
import { TurnChunksRepository } from './stream/turn-chunks.repository.ts';
import { TurnStreams } from './stream/turn-streams.ts';
import { TurnEnd } from './turn-end.ts';
import { TurnStart } from './turn-start.ts';
import { Turns } from './turns.ts';

@Module({
  imports: [
    AttachmentsModule,
    ContentModule,
    ConversationsModule,
    LeasesModule,
    ModelsModule,
    SessionsModule,
    SessionWatchModule,
    SubscriberModule,
    ToolsModule,
  ],
  providers: [
    Chooser,
    PictureTextChooser,
    HostChoices,
    PromptLoader,
    Turns,
    TurnStart,
    Answerer,
    TurnEnd,
    TurnStreams,
    TurnChunksRepository,
    HostFiles,
    HostTools,
    Prompts,
    Rendering,
  ],
  exports: [Turns, TurnStreams, HostTools, Rendering],
})
export class TurnsModule {}
