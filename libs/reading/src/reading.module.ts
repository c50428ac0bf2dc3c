import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { SubscriberModule } from '#events';
import { JobsModule } from '#jobs';
import { ParsingModule } from '#parsing';
import { SessionsModule } from '#sessions';
import { StorageModule } from '#storage';
import { TextsModule } from '#texts';
import { Addresses } from './addresses.ts';
import { JobWaiter } from './job-waiter.ts';
import { Pixels } from './pixels.ts';
import { Queries } from './queries.ts';
import { WholeText } from './whole-text.ts';

@Module({
  imports: [
    AttachmentsModule,
    SessionsModule,
    StorageModule,
    TextsModule,
    ParsingModule,
    JobsModule,
    SubscriberModule,
  ],
  providers: [JobWaiter, WholeText, Pixels, Queries, Addresses],
  exports: [WholeText, Pixels, Queries, Addresses],
})
export class ReadingModule {}
