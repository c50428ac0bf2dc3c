import { ValidationPipe, type ValidationError } from '@nestjs/common';
import { invalidArgs } from '#common';

/** Each message starts with the name of its field. */
function complaints({ property, constraints = {}, children = [] }: ValidationError): string[] {
  const own = Object.values(constraints).slice(0, 1);
  return [...own, ...children.flatMap(complaints).map((complaint) => `${property}.${complaint}`)];
}

export const validationPipe = new ValidationPipe({
  transform: true,
  whitelist: true,
  exceptionFactory: (errors) => invalidArgs(errors.flatMap(complaints).slice(0, 5).join('; ')),
});
