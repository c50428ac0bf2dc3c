import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { ConversationsModule } from '#conversations';
import { PublisherModule } from '#events';
import { Branching } from './branching.ts';
import { Messages } from './messages.ts';

@Module({
  imports: [AttachmentsModule, ConversationsModule, PublisherModule],
  providers: [Messages, Branching],
  exports: [Messages, Branching],
})
export class MessagesModule {}
