import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { SubscriberModule } from '#common';
import { FilesModule } from '#files';
import { SessionsModule } from '#sessions';
import { Branching } from './branching.ts';
import { ConversationsRepository } from './conversations.repository.ts';
import { LeasesRepository } from './leases.repository.ts';
import { Leases } from './leases.ts';
import { MessagesRepository } from './messages.repository.ts';
import { Messages } from './messages.ts';
import { ReplacedMessagesRepository } from './replaced-messages.repository.ts';
import { Replacements } from './replacements.ts';

const providers = [
  ConversationsRepository,
  MessagesRepository,
  LeasesRepository,
  ReplacedMessagesRepository,
  Messages,
  Branching,
  Replacements,
];

@Module({ imports: [AttachmentsModule, FilesModule, SessionsModule], providers, exports: providers })
export class ConversationsModule {}

@Module({
  imports: [ConversationsModule, SubscriberModule],
  providers: [Leases],
  exports: [Leases],
})
export class LeasesModule {}
