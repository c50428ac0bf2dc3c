import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { SubscriberModule } from '#common';
import { ContentModule } from '#content';
import { AgentTools } from './agent-tools.ts';
import { Toolbox } from './toolbox.ts';

@Module({
  imports: [AttachmentsModule, ContentModule, SubscriberModule],
  providers: [Toolbox, AgentTools],
  exports: [Toolbox, AgentTools],
})
export class ToolsModule {}
