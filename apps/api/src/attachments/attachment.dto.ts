import { ApiSchema } from '@nestjs/swagger';
import type { Attachment } from '#attachments';
import { WARNING_CODES } from '#extraction';
import { FAILURES, type Failure, type Status } from '#files';
import type { FileWarning } from '#prompt';
import { Field, Id, NumberParameter, TextInput } from '../http/fields.ts';
import { ListOf, PageQuery } from '../http/list.dto.ts';

const textOrNull = { type: String, nullable: true } as const;
const integerOrNull = { type: 'integer', nullable: true } as const;

@ApiSchema({ name: 'FileWarning', description: "Something that a file's text lacks or may have wrong" })
export class FileWarningDto implements FileWarning {
  @Field('The kind of trouble', { enum: WARNING_CODES }) code!: string;
  @Field('A sentence for the user. The model is told the same') detail!: string;
}

@ApiSchema({ name: 'Attachment', description: 'A file in a chat' })
export class AttachmentDto {
  @Id('Its id') id!: string;
  @Id('Its chat') conversationId!: string;
  @Id('The message that it went with. Null until it is sent', { nullable: true }) messageId!: string | null;
  @Id('The mail or zip that it lies in. Null unless it is a member of one', { nullable: true }) parentId!:
    string | null;
  @Field('Its short name within the chat, which the model uses. It survives a fork') resourceId!: string;
  @Field('A label only, made safe to show') filename!: string;
  @Field('From the content', {
    enum: ['image', 'pdf', 'sheet', 'document', 'text', 'mail', 'archive', 'link'],
  })
  kind!: Attachment['kind'];
  @Field("From the content. A link's is as its sender gave it", textOrNull) mimeType!: string | null;
  @Field("Of the original. A link's is as its sender gave it", integerOrNull) sizeBytes!: number | null;
  @Field('Of the original, in hex', textOrNull) contentSha256!: string | null;
  @Field('`pending`, and then `ready` or `failed`', { enum: ['pending', 'ready', 'failed'] }) status!: Status;
  @Field('Grows with each change: keep the copy with the highest', { type: 'integer' }) version!: number;
  @Field('Why it failed', { enum: FAILURES, ...textOrNull }) error!: Failure | null;
  @Field('A sentence for the user that names the limit which a failed mail or zip passed', textOrNull)
  errorDetail!: string | null;
  @Field('A ready picture or scan that has no text: the model is shown it as pixels') pixels!: boolean;
  @Field("A PDF's page count", integerOrNull) pages!: number | null;
  @Field("Those of a PDF's pages read so far, from 1, that have no text layer", {
    type: 'integer',
    isArray: true,
  })
  pixelPages!: number[];
  @Field("A picture's upright width", integerOrNull) width!: number | null;
  @Field("A picture's upright height", integerOrNull) height!: number | null;
  @Field("A picture's count of frames or pages", integerOrNull) frames!: number | null;
  @Field('What a text file was read as', textOrNull) encoding!: string | null;
  @Field('How much text is ready for a message', { type: 'integer' }) textChars!: number;
  @Field('Whether the file holds more text than that') truncated!: boolean;
  @Field("A link's address", textOrNull) uri!: string | null;
  @Field('False when there are no bytes') rehydratable!: boolean;
  @Field('What the text lacks or may have wrong', { type: [FileWarningDto] }) warnings!: FileWarningDto[];
  @Field('Whether the user took it out of the chat after sending it. Only its name is left')
  removed!: boolean;
  @Field("The upload's `Idempotency-Key`, by which a client knows its own upload", textOrNull)
  idempotencyKey!: string | null;
  @Field('When it was added') createdAt!: Date;
}

@ApiSchema({ name: 'AttachmentList' })
export class AttachmentListDto extends ListOf(AttachmentDto) {}

export class WaitQuery {
  @NumberParameter('Seconds to wait for a pending file to be ready or to fail', {
    min: 0,
    max: 60,
    fractional: true,
    default: 0,
  })
  wait: number = 0;
}

export class FilesQuery extends PageQuery {
  @TextInput('A part of the name, in any case', { min: 0, max: 255, default: '' })
  q: string = '';
}

export function presentAttachment(attachment: Attachment): AttachmentDto {
  return {
    id: attachment.id,
    conversationId: attachment.conversationId,
    messageId: attachment.messageId,
    parentId: attachment.parentId,
    resourceId: attachment.resourceId,
    filename: attachment.filename,
    kind: attachment.kind,
    mimeType: attachment.mimeType,
    sizeBytes: attachment.sizeBytes,
    contentSha256: attachment.contentSha256,
    status: attachment.status,
    version: attachment.version,
    error: attachment.error,
    errorDetail: attachment.errorDetail,
    pixels: attachment.pixels,
    pages: attachment.pages,
    pixelPages: attachment.kind === 'pdf' ? attachment.knownPixelPages : [],
    width: attachment.width,
    height: attachment.height,
    frames: attachment.frames,
    encoding: attachment.encoding,
    textChars: attachment.textChars,
    truncated: attachment.truncated,
    uri: attachment.uri,
    rehydratable: attachment.objectId !== null,
    warnings: attachment.warnings,
    removed: attachment.removed,
    idempotencyKey: attachment.idempotencyKey,
    createdAt: attachment.createdAt,
  };
}
