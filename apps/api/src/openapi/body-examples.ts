import type { OpenAPIObject, ReferenceObject, RequestBodyObject, SchemaObject } from '@nestjs/swagger';

/**
 * The forms of /docs fill every field that has no example with a placeholder such as "string", which the API refuses
 * as an encoding or a message's id. These examples leave out what is optional, so that a form works as it opens.
 */
export function addExamples({ content }: RequestBodyObject, document: OpenAPIObject): void {
  for (const [type, body] of Object.entries(content)) {
    const { properties = {}, required = [] } = resolve(body.schema ?? {}, document);
    const optional = Object.entries(properties as Record<string, SchemaObject>).filter(
      ([name]) => !required.includes(name),
    );
    if (type === 'multipart/form-data') {
      for (const [, field] of optional) field.example ??= '';
    } else if (required.length === 0) {
      body.example ??= Object.fromEntries(optional.map(([name, field]) => [name, field.default as unknown]));
    }
  }
}

function resolve(schema: SchemaObject | ReferenceObject, document: OpenAPIObject): SchemaObject {
  if (!('$ref' in schema)) return schema;
  const name = schema.$ref.slice(schema.$ref.lastIndexOf('/') + 1);
  return resolve(document.components?.schemas?.[name] ?? {}, document);
}
