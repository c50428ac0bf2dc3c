export { AttachmentQueries, type Usage } from './attachment-queries.repository.ts';
export { attachmentEvent, requireOutermost, type Attachment } from './attachment.ts';
export { AttachmentsModule } from './attachments.module.ts';
export { AttachmentsRepository } from './attachments.repository.ts';
export { Attachments } from './attachments.ts';
export { FileOutcomes } from './file-outcomes.ts';
export { MembersRepository } from './members.repository.ts';
export { StorageQuota } from './storage-quota.ts';
