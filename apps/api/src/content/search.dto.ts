import { ApiSchema } from '@nestjs/swagger';
import { Matches } from 'class-validator';
import { LONGEST_PHRASE, LONGEST_QUOTE } from '#content';
import { Field, NumberParameter, TextInput } from '../http/fields.ts';

const PAGE = { type: 'integer', nullable: true } as const;

export class ChatSearchQuery {
  @TextInput('The words to look for. Those in double quotes must match exactly', { max: LONGEST_PHRASE })
  @Matches(/\S/, { message: 'q must not be blank' })
  q!: string;

  @NumberParameter('The `nextCursor` of the page before', { min: 0, default: 0 })
  cursor: number = 0;

  @NumberParameter('How many hits to give at most', { min: 1, max: 100, default: 20 })
  limit: number = 20;
}

@ApiSchema({ name: 'ChatHit', description: 'A page or passage that matches' })
class ChatHitDto {
  @Field("The file's short name") resourceId!: string;
  @Field('Its page or sheet, from 1', PAGE) page!: number | null;
  @Field("Where the match starts in the file's whole text", { type: 'integer' }) offset!: number;
  @Field('The match with the text around it') excerpt!: string;
}

@ApiSchema({ name: 'Unsearched', description: 'A file that was not searched, or not all of it' })
class UnsearchedDto {
  @Field("The file's short name") resourceId!: string;
  @Field('The pages that OCR has not read yet, or could not read. Null if none of the file was searched', {
    ...PAGE,
    isArray: true,
  })
  pages!: number[] | null;
  @Field('The pictures inside it that OCR has not read yet', { type: 'integer', isArray: true })
  pictures!: number[];
}

@ApiSchema({ name: 'ChatFindings' })
export class ChatFindingsDto {
  @Field('Best first', { type: [ChatHitDto] }) hits!: ChatHitDto[];
  @Field('Pass it as `cursor` for the next page. Null on the last', { type: String, nullable: true })
  nextCursor!: string | null;
  @Field('What the hits do not cover', { type: [UnsearchedDto] }) unsearched!: UnsearchedDto[];
}

@ApiSchema({ name: 'OutlineItem' })
class OutlineItemDto {
  @Field('A heading, or the name of a slide or sheet') title!: string;
  @Field('From 1', { type: 'integer' }) level!: number;
  @Field('Its page or sheet, from 1', PAGE) page!: number | null;
  @Field('The number printed on that page, where it differs', { type: String, required: false })
  printedPage?: string;
  @Field('Where it starts in the whole text', { type: 'integer' }) offset!: number;
}

@ApiSchema({ name: 'Outline' })
export class OutlineDto {
  @Field('In the order of the text', { type: [OutlineItemDto] }) items!: OutlineItemDto[];
}

export class QuoteQuery {
  @TextInput('The quoted words', { max: LONGEST_QUOTE })
  @Matches(/\S/, { message: 'text must not be blank' })
  text!: string;

  @NumberParameter('The page that was cited. It is looked at first', { min: 0, optional: true })
  page?: number;
}

@ApiSchema({
  name: 'PageBox',
  description: "A part of a page's picture, in fractions, from its top left corner",
})
class PageBoxDto {
  @Field('Its left edge') x!: number;
  @Field('Its top edge') y!: number;
  @Field('Its width') width!: number;
  @Field('Its height') height!: number;
}

@ApiSchema({ name: 'Quote' })
export class QuoteDto {
  @Field('Whether the file has these words') found!: boolean;
  @Field('The page or sheet on which they start', PAGE) page!: number | null;
  @Field('Where they start in the whole text', PAGE) offset!: number | null;
  @Field('Their length in the whole text', PAGE) length!: number | null;
  @Field("Where they stand on a PDF's page. Empty for a scan and for other files", { type: [PageBoxDto] })
  boxes!: PageBoxDto[];
}
