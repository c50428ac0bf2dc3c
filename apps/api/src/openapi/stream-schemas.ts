// What travels outside JSON bodies: on the socket, and in a turn's stream. No route refers to it, but clients need its types.
import { getSchemaPath, type ReferenceObject, type SchemaObject } from '@nestjs/swagger';
import type { ChatEvent } from '#common';
import { NOTICE_CODES } from '#conversations';
import { AttachmentDto } from '../attachments/attachment.dto.ts';
import { FileReportDto } from '../messages/message.dto.ts';

type Schema = SchemaObject | ReferenceObject;

/** Ties the fields below to the events' own type, so that neither can change alone. */
type EventFields = {
  [Event in ChatEvent as Event['event']]: Record<Exclude<keyof Event['data'], 'conversationId'>, Schema>;
};

const id: Schema = { type: 'string', format: 'uuid' };
const integer: Schema = { type: 'integer' };
const oneOf = (...choices: string[]): Schema => ({ type: 'string', enum: choices });
const listOf = ($ref: string): Schema => ({ type: 'array', items: { $ref } });
const object = (properties: Record<string, Schema>): SchemaObject => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
});

const attachmentState = { attachmentId: id, status: oneOf('pending', 'ready', 'failed'), version: integer };
const CHAT_EVENTS: EventFields = {
  'attachment.added': attachmentState,
  'attachment.processed': attachmentState,
  'attachment.detached': attachmentState,
  'attachment.removed': attachmentState,
  'attachment.progress': { attachmentId: id, done: integer, total: integer },
  'attachment.discarded': { attachmentId: id },
  'message.created': { messageId: id },
  'messages.removed': { messageId: id },
  'turn.ended': { messageId: id },
  'conversation.deleted': {},
};
const ANSWERS = {
  subscribed: { attachments: listOf(getSchemaPath(AttachmentDto)) },
  error: { code: { $ref: getSchemaPath('ProblemCode') } },
};

export const STREAM_SCHEMAS: Record<string, SchemaObject> = {
  SocketEvent: {
    description: 'What the WebSocket at /v1/ws sends',
    oneOf: Object.entries({ ...ANSWERS, ...CHAT_EVENTS }).map(([event, fields]) =>
      object({ event: oneOf(event), data: object({ conversationId: id, ...fields }) }),
    ),
  },
  TurnReport: {
    description: "A turn's `data-report` part. `messageId` is that of the user's message",
    ...object({ messageId: id, report: listOf(getSchemaPath(FileReportDto)) }),
  },
  TurnNotice: {
    description: "A turn's `data-notice` part",
    ...object({ messageId: id, code: oneOf(...NOTICE_CODES), text: { type: 'string' } }),
  },
};
