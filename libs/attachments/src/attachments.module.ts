import { Module } from '@nestjs/common';
import { PublisherModule } from '#events';
import { MetricsModule } from '#metrics';
import { Attachments } from './attachments.ts';
import { PendingRows } from './pending-rows.ts';

@Module({
  imports: [PublisherModule, MetricsModule],
  providers: [Attachments, PendingRows],
  exports: [Attachments, PendingRows],
})
export class AttachmentsModule {}
