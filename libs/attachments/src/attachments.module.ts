import { Module } from '@nestjs/common';
import { FilesModule } from '#files';
import { AttachmentQueries } from './attachment-queries.repository.ts';
import { AttachmentsRepository } from './attachments.repository.ts';
import { Attachments } from './attachments.ts';
import { FileOutcomes } from './file-outcomes.ts';
import { MembersRepository } from './members.repository.ts';
import { StorageQuota } from './storage-quota.ts';

const providers = [
  Attachments,
  AttachmentQueries,
  AttachmentsRepository,
  FileOutcomes,
  MembersRepository,
  StorageQuota,
];

@Module({ imports: [FilesModule], providers, exports: providers })
export class AttachmentsModule {}
