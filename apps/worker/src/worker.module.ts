import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { CleanupModule } from '#cleanup';
import { JobsModule } from '#jobs';
import { ProcessingModule } from '#processing';
import { SessionsModule } from '#sessions';
import { UploadsModule } from '#uploads';
import { ExtractConsumer, SlowConsumer, WholeFileConsumer } from './consumers.ts';
import { JobRunner } from './job-runner.ts';
import { Upkeep } from './upkeep.ts';

@Module({
  imports: [JobsModule, ProcessingModule, CleanupModule, AttachmentsModule, SessionsModule, UploadsModule],
  providers: [JobRunner, ExtractConsumer, WholeFileConsumer, SlowConsumer, Upkeep],
})
export class WorkerModule {}
