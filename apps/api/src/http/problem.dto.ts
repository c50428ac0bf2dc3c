import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { PROBLEMS, type ProblemCode } from '#common';
import { Field } from './fields.ts';

@ApiSchema({ name: 'Problem', description: 'An error, as in RFC 9457' })
export class ProblemDto {
  @Field('Always about:blank: tell problems apart by `code`') type!: string;
  @Field("The HTTP status's name") title!: string;
  @Field('The HTTP status', { type: 'integer' }) status!: number;
  @ApiProperty({ enum: Object.keys(PROBLEMS), enumName: 'ProblemCode', description: 'Stable, for programs' })
  code!: ProblemCode;
  @Field('What to do about it, for people') detail!: string;
  @Field('For `too_many`: which cap', { enum: ['per_message', 'unsent_files'], required: false })
  limit?: string | undefined;
}
