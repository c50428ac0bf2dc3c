import { ApiSchema } from '@nestjs/swagger';
import { ArrayNotEmpty } from 'class-validator';
import { MOST_QUERIED_FILES } from '#content';
import type { ExportFormat } from '#extraction';
import { ChoiceInput, Field, TextListInput } from '../http/fields.ts';
import { QueryDto } from './content.dto.ts';

@ApiSchema({ name: 'TableColumn' })
class TableColumnDto {
  @Field('Its name in SQL') name!: string;
  @Field('INTEGER, REAL, BOOLEAN, TEXT, AMBIGUOUS TEXT, or empty for mixed values') type!: string;
}

@ApiSchema({ name: 'Table' })
class TableDto {
  @Field('Its name in SQL') name!: string;
  @Field('From left to right', { type: [TableColumnDto] }) columns!: TableColumnDto[];
  @Field('How many rows it has', { type: 'integer' }) rows!: number;
  @Field('The pages or slides that it is on, or the position of its sheet', {
    type: 'integer',
    isArray: true,
  })
  pages!: number[];
}

@ApiSchema({ name: 'Tables' })
export class TablesDto {
  @Field('In the order of the file', { type: [TableDto] }) items!: TableDto[];
}

@ApiSchema({ name: 'ChatQuery' })
export class ChatQueryDto extends QueryDto {
  @TextListInput('The files of this chat to read. Their tables are `"RESOURCE_ID"."NAME"`', {
    max: MOST_QUERIED_FILES,
  })
  @ArrayNotEmpty()
  resourceIds!: string[];

  @ChoiceInput('Gives the whole result as a file of this format', ['csv', 'xlsx'], { optional: true })
  format?: ExportFormat;
}
