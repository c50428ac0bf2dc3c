import { ApiSchema } from '@nestjs/swagger';
import { Field } from '../http/fields.ts';

@ApiSchema({ name: 'Limits' })
class LimitsDto {
  @Field('The largest file, in MiB') maxAttachmentMb!: number;
  @Field('Unsent pending and ready files in one chat') maxAttachmentsPerMessage!: number;
  @Field("Unsent files in all of the user's chats") unsentFiles!: number;
  @Field('All distinct files together, in MiB') userStorageMb!: number;
  @Field('File text that one message carries') historyChars!: number;
  @Field('Text in one prompt') contextChars!: number;
  @Field('Page pictures sent of one file') maxScanPages!: number;
  @Field('Pictures in one request to the model') maxPictures!: number;
}

@ApiSchema({ name: 'Abilities' })
class AbilitiesDto {
  @Field('Attache can call the model. False when the host calls its own') turns!: boolean;
  @Field('The model is known to see') vision!: boolean;
  @Field('Pictures are admitted: the model sees, or another describes them') pictures!: boolean;
  @Field('The model is given tools, and so can get what its prompt leaves out') tools!: boolean;
}

@ApiSchema({ name: 'Me' })
export class MeDto {
  @Field("The host's own id for the user") userId!: string;
  @Field("The name of the user's model") model!: string;
  @Field('What works with that model') abilities!: AbilitiesDto;
  @Field('The limits that hold for this user') limits!: LimitsDto;
  @Field('The media types that can be read. Any other plain text can be too', { type: [String] })
  acceptedTypes!: string[];
}
