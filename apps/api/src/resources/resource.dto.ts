import { ApiSchema, type SchemaObject } from '@nestjs/swagger';
import { ArrayMaxSize, ArrayMinSize, IsArray } from 'class-validator';
import { z } from 'zod';
import type { Attachment } from '#attachments';
import { describeFile } from '#prompt';
import { toChatFile } from '#tools';
import { resourceItemSchema } from '#uploads';
import { AttachmentDto, presentAttachment } from '../attachments/attachment.dto.ts';
import { Field, Input } from '../http/fields.ts';
import { ListOf } from '../http/list.dto.ts';
import { MOST_FILES } from '../turns/turn.dto.ts';

const item = z.toJSONSchema(resourceItemSchema, { target: 'openapi-3.0', io: 'input' }) as SchemaObject;

@ApiSchema({ name: 'NewResources' })
export class NewResourcesDto {
  @Input(
    'All are added, or none',
    { type: 'array', items: item, minItems: 1, maxItems: MOST_FILES },
    IsArray(),
    ArrayMinSize(1),
    ArrayMaxSize(MOST_FILES),
  )
  items!: unknown[];
}

@ApiSchema({ name: 'Resource' })
export class ResourceDto extends AttachmentDto {
  @Field('The compact text that stands for it in a prompt') rendered!: string;
}

@ApiSchema({ name: 'ResourceList' })
export class ResourceListDto extends ListOf(ResourceDto) {
  @Field('The same for all items of this page, as one block') rendered!: string;
}

@ApiSchema({ name: 'DataUrl' })
export class DataUrlDto {
  @Field('The pixels that a model is sent') dataUrl!: string;
}

export function presentResource(attachment: Attachment): ResourceDto {
  return Object.assign(presentAttachment(attachment), { rendered: describeFile(toChatFile(attachment)) });
}
