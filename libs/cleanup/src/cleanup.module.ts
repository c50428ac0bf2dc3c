import { Module } from '@nestjs/common';
import { ConversationsModule } from '#conversations';
import { PublisherModule } from '#events';
import { SessionsModule } from '#sessions';
import { StorageModule } from '#storage';
import { Cleanup } from './cleanup.ts';

@Module({
  imports: [ConversationsModule, SessionsModule, StorageModule, PublisherModule],
  providers: [Cleanup],
  exports: [Cleanup],
})
export class CleanupModule {}
