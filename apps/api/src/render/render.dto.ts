import { ApiSchema } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { ArrayMinSize, IsArray, IsObject, IsString, ValidateNested } from 'class-validator';
import { PART_FORMATS, type PartFormat } from '#prompt';
import {
  BooleanInput,
  ChoiceInput,
  Field,
  Id,
  Input,
  NumberInput,
  TextInput,
  TextListInput,
} from '../http/fields.ts';
import { FileReportDto } from '../messages/message.dto.ts';
import { MOST_FILES } from '../turns/turn.dto.ts';

const OBJECTS = { type: 'array', items: { type: 'object', additionalProperties: true } } as const;

/** What a host says of the model that it calls itself. */
class HostModelDto {
  @ChoiceInput('The shape of the parts', PART_FORMATS)
  format!: PartFormat;

  @BooleanInput("Whether the model sees. Without it, the user's model decides", { optional: true })
  vision?: boolean;

  @NumberInput("The model's room for text, where that is less than CONTEXT_CHARS", { min: 1, optional: true })
  contextChars?: number;
}

@ApiSchema({ name: 'ToolBudget', description: 'What the tool results of a turn may still take' })
class ToolBudgetDto {
  @NumberInput('Characters of text', { min: 0 }) chars!: number;
  @NumberInput('Tokens, by an estimate', { min: 0 }) tokens!: number;
  @NumberInput('Pictures', { min: 0 }) pictures!: number;
  @NumberInput('Their size in base64', { min: 0, max: Number.MAX_SAFE_INTEGER }) pictureBytes!: number;
}

@ApiSchema({ name: 'HostMessage' })
class HostMessageDto {
  @TextInput("The host's own id for the message", { max: 512 })
  key!: string;

  @Input(
    "The user's words, by which the passages and figures of long files are chosen. They are not stored",
    { type: String, optional: true },
    IsString(),
  )
  text?: string;

  @TextListInput('Its files, by `id` or `resourceId`. Any that is unsent has to be ready', {
    max: MOST_FILES,
    default: [],
  })
  attachmentIds: string[] = [];
}

@ApiSchema({ name: 'RenderRequest' })
export class RenderRequestDto extends HostModelDto {
  @Input(
    "The host's user messages, oldest first. The last is the current one, and only it gets pixels",
    { type: [HostMessageDto], minItems: 1 },
    IsArray(),
    ArrayMinSize(1),
    IsObject({ each: true }),
    ValidateNested({ each: true }),
  )
  @Type(() => HostMessageDto)
  messages!: HostMessageDto[];

  @BooleanInput('Leave the files unsent', { default: false })
  dryRun: boolean = false;

  @BooleanInput('Shrink the oldest files, if need be, so that `toolBudget` holds two results', {
    default: false,
  })
  keepToolBudget: boolean = false;
}

@ApiSchema({ name: 'RenderedMessage' })
class RenderedMessageDto {
  @Field("The host's own id for the message") key!: string;
  @Id('The message that stands for it here. Null until a call without `dryRun`', { nullable: true })
  messageId!: string | null;
  @Field("Its files, to go before the user's words in the message's content", OBJECTS) parts!: object[];
  @Field('Those of its `attachmentIds` that are gone. Its parts tell the model so', { type: [String] })
  missing!: string[];
}

@ApiSchema({ name: 'Rendered' })
export class RenderedDto {
  @Field('One for each that was given', { type: [RenderedMessageDto] }) messages!: RenderedMessageDto[];
  @Field('To add to the system prompt') instructions!: string;
  @Field("The request's tools", OBJECTS) tools!: object[];
  @Field('What the model is given of each file', { type: [FileReportDto] }) report!: FileReportDto[];
  @Field("To pass as `budget` with the turn's first tool call") toolBudget!: ToolBudgetDto;
}

@ApiSchema({ name: 'ToolRequest' })
export class ToolRequestDto extends HostModelDto {
  @Input("The model's arguments", { type: Object, additionalProperties: true }, IsObject())
  input!: object;

  @Input(
    "`toolBudget` from /render, and then the last result's `budget`. Without it, only each result is limited",
    { type: ToolBudgetDto, optional: true },
    IsObject(),
    ValidateNested(),
  )
  @Type(() => ToolBudgetDto)
  budget?: ToolBudgetDto;
}

@ApiSchema({ name: 'ToolResult' })
export class ToolResultDto {
  @Field("The tool result's content", OBJECTS) parts!: object[];
  @Field('Whether the parts tell the model of an error') isError!: boolean;
  @Field('What is left of the `budget` that was passed', { required: false }) budget?: ToolBudgetDto;
}
