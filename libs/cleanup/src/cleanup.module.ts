import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { ConversationsModule } from '#conversations';
import { FilesModule } from '#files';
import { SessionsModule } from '#sessions';
import { StorageModule } from '#storage';
import { Cleanup } from './cleanup.ts';
import { FileRemoval } from './file-removal.ts';

@Module({
  imports: [AttachmentsModule, ConversationsModule, FilesModule, SessionsModule, StorageModule],
  providers: [Cleanup, FileRemoval],
  exports: [Cleanup, FileRemoval],
})
export class CleanupModule {}
