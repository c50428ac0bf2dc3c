import { ApiSchema } from '@nestjs/swagger';
import { IsString } from 'class-validator';
import {
  NOTICE_CODES,
  ROLES,
  type Message,
  type NoticeCode,
  type Role,
  type WithFiles,
} from '#conversations';
import type { FileReport } from '#prompt';
import { AttachmentDto, FileWarningDto, presentAttachment } from '../attachments/attachment.dto.ts';
import { LONGEST_TITLE } from '../conversations/conversation.dto.ts';
import { Field, Id, Input, TextInput } from '../http/fields.ts';
import { ListOf } from '../http/list.dto.ts';

@ApiSchema({ name: 'FileReport', description: 'What the model was given of one file' })
export class FileReportDto implements FileReport {
  @Field("The file's short name") resourceId!: string;
  @Field('A file that goes as both text and pixels counts as `text`', {
    enum: ['text', 'pixels', 'descriptor'],
  })
  sentAs!: FileReport['sentAs'];
  @Field("The file's own characters, without labels", { type: 'integer' }) chars!: number;
  @Field('Whether the file holds more text than that') truncated!: boolean;
  @Field('Pages and frames that are only pixels, and went neither as a picture nor as text', {
    type: 'integer',
    isArray: true,
  })
  pagesNotShown!: number[];
  @Field('The pages whose text is in the prompt, in whole or in part', { type: 'integer', isArray: true })
  pages!: number[];
  @Field('The pages that went as pixels', { type: 'integer', isArray: true }) pagesShown!: number[];
  @Field('What the model was warned of', { type: [FileWarningDto] }) warnings!: FileWarningDto[];
  @Field('Set if not all of the file could be searched for the message, as it was still being read', {
    required: false,
  })
  stillReading?: boolean;
}

@ApiSchema({ name: 'ToolCall' })
class ToolCallDto {
  @Field("The tool's name") name!: string;
  @Field('As the model wrote it', { type: Object, additionalProperties: true }) input!: unknown;
  @Field('Whether the model got an error for it') isError!: boolean;
  @Field("How much of the answer's `text` came before the call, in UTF-16 units", { type: 'integer' })
  textOffset!: number;
}

@ApiSchema({ name: 'Usage', description: "The tokens of all of a turn's model calls" })
class UsageDto {
  @Field('Cached ones included', { type: 'integer' }) inputTokens!: number;
  @Field('Reasoning included', { type: 'integer' }) outputTokens!: number;
}

@ApiSchema({ name: 'Message' })
export class MessageDto {
  @Id('Its id') id!: string;
  @Field("The host's own key, for a message that came through /render", { type: String, nullable: true })
  key!: string | null;
  @Field('A notice is for the user alone: the model never sees it', { enum: ROLES }) role!: Role;
  @Field('Empty for a message that the host keeps itself') text!: string;
  @Field("A notice's code", { type: String, enum: NOTICE_CODES, nullable: true }) code!: NoticeCode | null;
  @Field('The files that were sent with it', { type: [AttachmentDto] }) attachments!: AttachmentDto[];
  @Field("For a user message, what the model was given of the chat's files in its turn", {
    type: [FileReportDto],
    nullable: true,
  })
  report!: FileReportDto[] | null;
  @Field('The tools that an answer used, in order', { type: [ToolCallDto] }) toolCalls!: ToolCallDto[];
  @Field('Whether the user stopped this answer before its end') stopped!: boolean;
  @Field('For an answer, where the provider tells', { type: UsageDto, nullable: true })
  usage!: UsageDto | null;
  @Field('When it was stored') createdAt!: Date;
}

@ApiSchema({ name: 'MessageList' })
export class MessageListDto extends ListOf(MessageDto) {}

export class RewindQuery {
  @Input('The `id` or `key` of the first message to remove', { type: String }, IsString())
  from!: string;
}

@ApiSchema({ name: 'NewFork' })
export class NewForkDto {
  @Input(
    'The `id` or `key` of the last message to copy. Without it, all are',
    { type: String, optional: true, nullable: true },
    IsString(),
  )
  toMessageId?: string | null;

  @TextInput("The fork's title. Without it, the chat's own", { max: LONGEST_TITLE, optional: true })
  title?: string;

  @TextInput("The host's own id for the fork", { max: 512, optional: true, nullable: true })
  externalId?: string | null;
}

export function presentMessage(message: WithFiles<Message>): MessageDto {
  const { id, role, text, code, files, report, stopped, usage, createdAt } = message;
  const toolCalls = message.toolCalls.map((call) => ({ textOffset: 0, ...call }));
  return {
    id,
    key: message.hostKey,
    role,
    text,
    code,
    attachments: files.map(presentAttachment),
    report,
    toolCalls,
    stopped,
    usage,
    createdAt,
  };
}
