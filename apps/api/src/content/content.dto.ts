import { ApiSchema } from '@nestjs/swagger';
import { Matches } from 'class-validator';
import { LONGEST_PHRASE, LONGEST_SQL, VARIANTS, type VariantChoice } from '#content';
import type { Cell } from '#extraction';
import { ChoiceParameter, Field, NumberParameter, TextInput } from '../http/fields.ts';

export const CONTENT_REFUSALS = [
  'not_ready',
  'still_reading',
  'unreadable',
  'too_large',
  'resource_missing',
  'storage_unavailable',
] as const;

export class TextQuery {
  @NumberParameter('Where to start in the whole text, in UTF-16 units', { min: 0, default: 0 })
  offset: number = 0;

  @NumberParameter('How many characters to give at most', { min: 1, max: 1_000_000, default: 1_000_000 })
  limit: number = 1_000_000;

  @NumberParameter('Give only this page of a PDF, or this sheet of a workbook, from 1', {
    min: 1,
    optional: true,
  })
  page?: number;
}

@ApiSchema({ name: 'Text' })
export class TextDto {
  @Field('A stretch of the whole text') text!: string;
  @Field('Where the whole text goes on. Null at its end', { type: 'integer', nullable: true })
  nextOffset!: number | null;
}

export class SearchQuery {
  @TextInput('The phrase. Case and line breaks are ignored', { max: LONGEST_PHRASE })
  @Matches(/\S/, { message: 'q must not be blank' })
  q!: string;
}

@ApiSchema({ name: 'Hit' })
class HitDto {
  @Field('Where the phrase starts in the whole text', { type: 'integer' }) offset!: number;
  @Field('Its page or sheet, from 1', { type: 'integer', nullable: true }) page!: number | null;
  @Field('The phrase with the text around it') excerpt!: string;
}

@ApiSchema({ name: 'Findings' })
export class FindingsDto {
  @Field('In the order of the text', { type: [HitDto] }) items!: HitDto[];
  @Field('Whether the phrase occurs in more places than these') truncated!: boolean;
  @Field('Pages that OCR has not read yet, or could not read', { type: 'integer', isArray: true })
  unsearchedPages!: number[];
}

@ApiSchema({ name: 'Query' })
export class QueryDto {
  @TextInput(
    "One SELECT in SQLite's dialect. A sheet is a table of its name, a CSV is `data`, and a document has `table_1` and so on",
    {
      max: LONGEST_SQL,
    },
  )
  sql!: string;
}

const CELL = { nullable: true, oneOf: [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }] };

@ApiSchema({ name: 'QueryResult' })
export class QueryResultDto {
  @Field('The names of the columns', { type: [String] }) columns!: string[];
  @Field('Each row as an array', { type: 'array', items: { type: 'array', items: CELL } }) rows!: Cell[][];
  @Field('Whether the result has more rows than these') truncated!: boolean;
  @Field('Where the tables that were read differ from their sheets. Show these with the rows', {
    type: [String],
    required: false,
  })
  notes?: string[];
}

export class PictureQuery {
  @NumberParameter("A PDF's page or a picture's frame, from 1", { min: 1, default: 1 })
  page: number = 1;

  @NumberParameter("The N of a document's `[Picture N]`, instead of a page", { min: 1, optional: true })
  picture?: number;
}

export class AddressQuery extends PictureQuery {
  @ChoiceParameter('`model` is the pixels that a model is sent', VARIANTS, 'original')
  variant: VariantChoice = 'original';
}

@ApiSchema({ name: 'Address' })
export class AddressDto {
  @Field('Needs no header. It ends with the session, too') url!: string;
  @Field('When it stops working') expiresAt!: Date;
}
