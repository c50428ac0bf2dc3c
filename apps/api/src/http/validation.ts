import { ValidationPipe, type PipeTransform, type ValidationError } from '@nestjs/common';
import { invalidArgs } from '#common';

const MOST_COMPLAINTS = 5;
/** A field's name is the caller's own text, of any length. */
const LONGEST_NAME = 100;

const unknownField = (name: string) => `${name.slice(0, LONGEST_NAME)} is not a field of this call`;

/** Each message starts with the name of its field. */
function complaints({ property, constraints = {}, children = [] }: ValidationError): string[] {
  if ('whitelistValidation' in constraints) return [unknownField(property)];
  const own = Object.values(constraints).slice(0, 1);
  return [...own, ...children.flatMap(complaints).map((complaint) => `${property}.${complaint}`)];
}

const refusal = (all: string[]) => invalidArgs(all.slice(0, MOST_COMPLAINTS).join('; '));

const options = {
  transform: true,
  whitelist: true,
  exceptionFactory: (errors: ValidationError[]) => refusal(errors.flatMap(complaints)),
};
const forBodies = new ValidationPipe({ ...options, forbidNonWhitelisted: true });
const forAddresses = new ValidationPipe(options);

/** A misspelt field in a body is refused, as it may have been meant to narrow the call. Proxies add to query strings. */
export const validationPipe: PipeTransform = {
  transform: (value, metadata) =>
    (metadata.type === 'body' ? forBodies : forAddresses).transform(value, metadata),
};

/** For the body of a call that has no fields. */
export function requireNoFields(body: object): void {
  const names = Object.keys(body);
  if (names.length > 0) throw refusal(names.map(unknownField));
}
