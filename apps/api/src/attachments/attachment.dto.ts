import { ApiSchema } from '@nestjs/swagger';
import { FAILURES, type Attachment, type Failure, type Status } from '#attachments';
import { Field, Id, NumberParameter } from '../http/fields.ts';
import { ListOf } from '../http/list.dto.ts';

const textOrNull = { type: String, nullable: true } as const;
const integerOrNull = { type: 'integer', nullable: true } as const;

@ApiSchema({ name: 'Attachment', description: "A file's row, which is also its descriptor" })
export class AttachmentDto {
  @Id('Its id') id!: string;
  @Id('Its chat') conversationId!: string;
  @Id('The message that it went with. Null until it is sent', { nullable: true }) messageId!: string | null;
  @Field('Its short name within the chat, which the model uses. It survives a fork') resourceId!: string;
  @Field('A label only, made safe to show') filename!: string;
  @Field('From the content', { enum: ['image', 'pdf', 'sheet', 'document', 'text', 'link'] })
  kind!: Attachment['kind'];
  @Field("From the content. A link's is as its sender gave it", textOrNull) mimeType!: string | null;
  @Field("Of the original. A link's is as its sender gave it", integerOrNull) sizeBytes!: number | null;
  @Field('Of the original, in hex', textOrNull) contentSha256!: string | null;
  @Field('`pending`, and then `ready` or `failed`', { enum: ['pending', 'ready', 'failed'] }) status!: Status;
  @Field('Grows with each change: keep the row with the highest', { type: 'integer' }) version!: number;
  @Field('Why it failed', { enum: FAILURES, ...textOrNull }) error!: Failure | null;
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
  @Field('When it was added') createdAt!: Date;
}

@ApiSchema({ name: 'AttachmentList' })
export class AttachmentListDto extends ListOf(AttachmentDto) {}

export class WaitQuery {
  @NumberParameter('Seconds to wait for a pending row to settle', {
    min: 0,
    max: 60,
    fractional: true,
    default: 0,
  })
  wait: number = 0;
}

export function presentAttachment(row: Attachment): AttachmentDto {
  return {
    id: row.id,
    conversationId: row.conversationId,
    messageId: row.messageId,
    resourceId: row.resourceId,
    filename: row.filename,
    kind: row.kind,
    mimeType: row.mimeType,
    sizeBytes: row.sizeBytes,
    contentSha256: row.contentSha256,
    status: row.status,
    version: row.version,
    error: row.error,
    pixels: row.pixels,
    pages: row.pages,
    pixelPages: row.kind === 'pdf' ? row.knownPixelPages : [],
    width: row.width,
    height: row.height,
    frames: row.frames,
    encoding: row.encoding,
    textChars: row.textChars,
    truncated: row.truncated,
    uri: row.uri,
    rehydratable: row.objectId !== null,
    createdAt: row.createdAt,
  };
}
