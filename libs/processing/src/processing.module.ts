import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { PublisherModule } from '#events';
import { JobsModule } from '#jobs';
import { MetricsModule } from '#metrics';
import { ModelsModule } from '#models';
import { ParsingModule } from '#parsing';
import { StorageModule } from '#storage';
import { TextsModule } from '#texts';
import { Extractor } from './extractor.ts';
import { PageReader } from './page-reader.ts';
import { Reconciler } from './reconciler.ts';
import { RowProcessor } from './row-processor.ts';
import { StandIns } from './stand-ins.ts';
import { WholeFileReader } from './whole-file-reader.ts';

@Module({
  imports: [
    AttachmentsModule,
    ParsingModule,
    StorageModule,
    TextsModule,
    ModelsModule,
    JobsModule,
    PublisherModule,
    MetricsModule,
  ],
  providers: [Extractor, PageReader, StandIns, RowProcessor, WholeFileReader, Reconciler],
  exports: [RowProcessor, WholeFileReader, Reconciler],
})
export class ProcessingModule {}
