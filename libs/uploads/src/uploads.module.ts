import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { ConversationsModule } from '#conversations';
import { FilesModule } from '#files';
import { ModelsModule } from '#models';
import { SessionsModule } from '#sessions';
import { StorageModule } from '#storage';
import { Admission } from './admission.ts';
import { InlineFiles } from './inline-files.ts';
import { Inspection } from './inspection.ts';
import { ResourceIntake } from './resource-intake.ts';
import { UploadLimits } from './upload-limits.ts';
import { Uploads } from './uploads.ts';

@Module({
  imports: [AttachmentsModule, ConversationsModule, FilesModule, SessionsModule, StorageModule, ModelsModule],
  providers: [Inspection, UploadLimits, Admission, Uploads, ResourceIntake, InlineFiles],
  exports: [Uploads, ResourceIntake, InlineFiles],
})
export class UploadsModule {}
