import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { CleanupModule } from '#cleanup';
import { ContentJobsModule } from '#content';
import { FilesModule } from '#files';
import { SessionsModule } from '#sessions';
import { UploadsModule } from '#uploads';
import { ExtractConsumer, SlowConsumer, UnpackConsumer, WholeFileConsumer } from './consumers.ts';
import { JobRunner } from './job-runner.ts';
import { Upkeep } from './upkeep.ts';

@Module({
  imports: [ContentJobsModule, CleanupModule, AttachmentsModule, FilesModule, SessionsModule, UploadsModule],
  providers: [JobRunner, ExtractConsumer, UnpackConsumer, WholeFileConsumer, SlowConsumer, Upkeep],
})
export class WorkerModule {}
