import { ApiSchema } from '@nestjs/swagger';
import type { Conversation } from '#conversations';
import { Field, Id, TextInput } from '../http/fields.ts';
import { ListOf } from '../http/list.dto.ts';

export const LONGEST_TITLE = 1000;
const EXTERNAL_ID = "The host's own id for the chat";

@ApiSchema({ name: 'ConversationChanges' })
export class ConversationChangesDto {
  @TextInput('What the user calls the chat', { min: 0, max: LONGEST_TITLE, optional: true, nullable: true })
  title?: string | null;
}

@ApiSchema({ name: 'NewConversation' })
export class NewConversationDto extends ConversationChangesDto {
  @TextInput(EXTERNAL_ID, { max: 512, optional: true, nullable: true })
  externalId?: string | null;
}

@ApiSchema({ name: 'Conversation' })
export class ConversationDto {
  @Id('Its id') id!: string;
  @Field('What the user calls the chat', { type: String, nullable: true }) title!: string | null;
  @Field(EXTERNAL_ID, { type: String, nullable: true }) externalId!: string | null;
  @Id('The chat that it was forked from', { nullable: true }) parentId!: string | null;
  @Field('Whether a turn is running') busy!: boolean;
  @Field('When it was made') createdAt!: Date;
  @Field('When it last changed, as by a message, a file or a new title') activeAt!: Date;
}

@ApiSchema({ name: 'ConversationList' })
export class ConversationListDto extends ListOf(ConversationDto) {}

export function presentConversation(chat: Conversation): ConversationDto {
  const { id, title, externalId, parentId, busy, createdAt, activeAt } = chat;
  return { id, title, externalId, parentId, busy, createdAt, activeAt };
}
