// Each decorator states a field once, for both its validation and the OpenAPI document.
import { applyDecorators } from '@nestjs/common';
import { ApiProperty, type ApiPropertyOptions } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import * as is from 'class-validator';
import { storable } from '#common';

interface Presence {
  /** The field may be left out. */
  optional?: true;
  nullable?: true;
  /** For the document. The value itself is the property's initialiser. */
  default?: unknown;
}

/** A field of a response. */
export function Field(description: string, options: ApiPropertyOptions = {}): PropertyDecorator {
  return ApiProperty({ description, ...options });
}

export function Id(description: string, { nullable = false } = {}): PropertyDecorator {
  return Field(description, { type: String, format: 'uuid', nullable });
}

export function Input(
  description: string,
  { optional, nullable, ...schema }: Presence & ApiPropertyOptions,
  ...checks: PropertyDecorator[]
): PropertyDecorator {
  const required = !optional && schema.default === undefined;
  return applyDecorators(
    ApiProperty({ description, ...schema, required, nullable } as ApiPropertyOptions),
    is.ValidateIf((_, value) => !(value === undefined && optional) && !(value === null && nullable)),
    ...checks,
  );
}

function isStorableText(options?: is.ValidationOptions): PropertyDecorator {
  const validator = {
    validate: (value: unknown) => typeof value === 'string' && value === storable(value),
    defaultMessage: is.buildMessage((each) => `${each}$property must be a string, without NUL`, options),
  };
  return is.ValidateBy({ name: 'isStorableText', validator }, options);
}

export function TextInput(
  description: string,
  { min = 1, max, ...presence }: Presence & { min?: number; max: number },
) {
  const schema = { type: String, minLength: min, maxLength: max };
  return Input(description, { ...presence, ...schema }, isStorableText(), is.Length(min, max));
}

export function TextListInput(description: string, { max, ...presence }: Presence & { max: number }) {
  const checks = [
    is.IsArray(),
    is.ArrayMaxSize(max),
    isStorableText({ each: true }),
    is.MaxLength(255, { each: true }),
  ];
  return Input(description, { ...presence, type: [String], maxItems: max }, ...checks);
}

export function BooleanInput(description: string, presence: Presence) {
  return Input(description, { ...presence, type: Boolean }, is.IsBoolean());
}

export function ChoiceInput(description: string, choices: readonly string[], presence: Presence = {}) {
  return Input(description, { ...presence, type: String, enum: choices }, is.IsIn(choices));
}

interface NumberOptions extends Presence {
  min: number;
  max?: number;
  fractional?: true;
}

export function NumberInput(
  description: string,
  { min, max = 2 ** 31 - 1, fractional, ...presence }: NumberOptions,
) {
  const schema = { type: fractional ? 'number' : 'integer', minimum: min, maximum: max } as const;
  return Input(
    description,
    { ...presence, ...schema },
    fractional ? is.IsNumber() : is.IsInt(),
    is.Min(min),
    is.Max(max),
  );
}

/** A number in the query string. One without a value, as in `?page=`, counts as left out. */
export function NumberParameter(description: string, options: NumberOptions) {
  const toNumber = Transform(({ value }) => (value === '' ? options.default : Number(value)));
  return applyDecorators(toNumber, NumberInput(description, options));
}

/** A choice in the query string, where an empty one counts as left out too. */
export function ChoiceParameter(description: string, choices: readonly string[], fallback: string) {
  const orFallback = Transform(({ value }: { value: unknown }) => (value === '' ? fallback : value));
  return applyDecorators(orFallback, ChoiceInput(description, choices, { default: fallback }));
}
