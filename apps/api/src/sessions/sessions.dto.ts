import { ApiSchema } from '@nestjs/swagger';
import { LONGEST_USER_ID } from '#sessions';
import { BooleanInput, Field, Id, NumberInput, TextInput, TextListInput } from '../http/fields.ts';

const USER_ID = "The host's own id for the user";

export class UserPath {
  @TextInput(USER_ID, { max: LONGEST_USER_ID }) userId!: string;
}

@ApiSchema({ name: 'NewSession' })
export class NewSessionDto extends UserPath {
  @TextListInput('Only a session with `agent` may use chats and files', { max: 100, default: ['agent'] })
  permissions: string[] = ['agent'];

  @BooleanInput('Someone else is signed in as the user. Such a session is refused everywhere', {
    default: false,
  })
  impersonated: boolean = false;

  @NumberInput('How long the session lasts', { min: 1, default: 43_200 })
  ttlSeconds: number = 43_200;

  @TextListInput("The only chats that the token reaches, with their files. Without it, all of the user's", {
    max: 1000,
    optional: true,
  })
  conversationIds?: string[];
}

@ApiSchema({ name: 'Session' })
export class SessionDto {
  @Id('For revoking it') id!: string;
  @Field("The bearer token for the user's calls. It is shown only this once") token!: string;
  @Field(USER_ID) userId!: string;
  @Field('When it ends by itself') expiresAt!: Date;
}

const override = { optional: true, nullable: true } as const;

@ApiSchema({ name: 'Overrides', description: 'One that is left out stays as it is, and null clears it' })
export class OverridesDto {
  @TextInput('A name in MODELS', { max: 255, ...override })
  model?: string | null;

  @NumberInput('The largest file, in MiB', { min: 0.000001, max: 5120, fractional: true, ...override })
  maxAttachmentMb?: number | null;

  @NumberInput('The most files in one message', { min: 0, ...override })
  maxAttachmentsPerMessage?: number | null;
}

@ApiSchema({ name: 'User' })
export class UserDto extends OverridesDto {
  @Field(USER_ID) userId!: string;
}
