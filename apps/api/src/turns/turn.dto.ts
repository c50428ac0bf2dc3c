import { ApiSchema } from '@nestjs/swagger';
import { IsString } from 'class-validator';
import { Field, Id, Input, TextListInput } from '../http/fields.ts';
import { FileReportDto } from '../messages/message.dto.ts';

export const MOST_FILES = 1000;

@ApiSchema({ name: 'Draft', description: 'The next message of a chat' })
export class DraftDto {
  @Input("The user's words. Files alone are fine", { type: String, default: '' }, IsString())
  text: string = '';

  @TextListInput('Ready, unsent files of this chat, in order', { max: MOST_FILES, default: [] })
  attachmentIds: string[] = [];
}

@ApiSchema({ name: 'NewTurn' })
export class NewTurnDto extends DraftDto {
  @Input(
    "A message's id. It and all later ones are replaced by this one, whose files may be theirs. A refusal changes nothing",
    { type: String, optional: true, nullable: true },
    IsString(),
  )
  replaceFrom?: string | null;
}

@ApiSchema({ name: 'PreviewPart' })
class PreviewPartDto {
  @Field('What the model gets here', { enum: ['text', 'picture'] }) type!: 'text' | 'picture';
  @Field('The text, with its labels and notes', { required: false }) text?: string;
  @Field("The picture's page: mint its address with `variant=model`", { type: 'integer', required: false })
  page?: number;
  @Field('Set for a picture inside a document: give it as `picture` instead', {
    type: 'integer',
    required: false,
  })
  picture?: number;
}

@ApiSchema({ name: 'FilePreview' })
class FilePreviewDto extends FileReportDto {
  @Id("The file's id") attachmentId!: string;
  @Field('Exactly what the model would get of it', { type: [PreviewPartDto] }) parts!: PreviewPartDto[];
}

@ApiSchema({ name: 'Preview' })
export class PreviewDto {
  @Field("The file text that one message carries to the user's model", { type: 'integer' })
  budgetChars!: number;
  @Field('In the order given', { type: [FilePreviewDto] }) files!: FilePreviewDto[];
}
