import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { ConversationsModule } from '#conversations';
import { PublisherModule } from '#events';
import { JobsModule } from '#jobs';
import { MetricsModule } from '#metrics';
import { ModelsModule } from '#models';
import { StorageModule } from '#storage';
import { Admission } from './admission.ts';
import { Inspection } from './inspection.ts';
import { ResourceIntake } from './resource-intake.ts';
import { Room } from './room.ts';
import { Uploads } from './uploads.ts';

@Module({
  imports: [
    AttachmentsModule,
    ConversationsModule,
    StorageModule,
    ModelsModule,
    JobsModule,
    PublisherModule,
    MetricsModule,
  ],
  providers: [Inspection, Room, Admission, Uploads, ResourceIntake],
  exports: [Uploads, ResourceIntake],
})
export class UploadsModule {}
