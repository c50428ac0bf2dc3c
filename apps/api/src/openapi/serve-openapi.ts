import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, getSchemaPath, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import { PROBLEMS, type ProblemCode } from '#common';
import type { Audience } from '../access/access.guard.ts';
import { ProblemDto } from '../http/problem.dto.ts';
import { addExamples } from './body-examples.ts';
import { STREAM_SCHEMAS } from './stream-schemas.ts';

type Operation = NonNullable<OpenAPIObject['paths'][string]['get']> & {
  'x-audience'?: Audience;
  'x-refuses'?: ProblemCode[];
};

const REFUSALS: Record<Audience, ProblemCode[]> = {
  user: [
    'session_gone',
    'impersonated',
    'forbidden',
    'rate_limited',
    'not_found',
    'invalid_args',
    'unavailable',
  ],
  host: ['session_gone', 'invalid_args', 'unavailable'],
  admin: ['session_gone'],
  anybody: [],
};

export function serveOpenApi(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => describeApi(app), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Attache API',
  });
}

export function describeApi(app: INestApplication): OpenAPIObject {
  const base = new DocumentBuilder()
    .setTitle('Attache')
    .setDescription('File attachments for AI chat products. Events come over a WebSocket at /v1/ws.')
    .setVersion('1')
    .addSecurity('user', {
      type: 'http',
      scheme: 'bearer',
      description:
        "A session's token, the host's own signed token, or the SERVICE_KEY with an Attache-User header",
    })
    .addSecurity('host', { type: 'http', scheme: 'bearer', description: 'The SERVICE_KEY' })
    .addSecurity('admin', { type: 'http', scheme: 'basic', description: 'admin, with the ADMIN_PASSWORD' })
    .build();
  const document = SwaggerModule.createDocument(app, base, {
    operationIdFactory: (_controller, method) => method,
    extraModels: [ProblemDto],
  });
  Object.assign(document.components?.schemas ?? {}, STREAM_SCHEMAS);
  for (const [path, operations] of Object.entries(document.paths)) {
    for (const operation of Object.values(operations) as Operation[]) {
      complete(operation, path);
      if (operation.requestBody && 'content' in operation.requestBody)
        addExamples(operation.requestBody, document);
    }
  }
  return document;
}

/** Adds what the guard and the filter do for every route: security, path parameters and errors. */
function complete(operation: Operation, path: string): void {
  const { 'x-audience': audience = 'user', 'x-refuses': refuses = [] } = operation;
  delete operation['x-audience'];
  delete operation['x-refuses'];
  operation.security = audience === 'anybody' ? [] : [{ [audience]: [] }];

  const parameters = (operation.parameters ??= []);
  if (
    path.includes('{id}') &&
    !parameters.some((parameter) => 'name' in parameter && parameter.name === 'id')
  ) {
    parameters.unshift({
      name: 'id',
      in: 'path',
      required: true,
      schema: { type: 'string', format: 'uuid' },
    });
  }

  for (const [status, codes] of Map.groupBy(
    new Set([...REFUSALS[audience], ...refuses]),
    (code) => PROBLEMS[code][0],
  )) {
    operation.responses[status] = {
      description: codes.map((code) => `\`${code}\`: ${PROBLEMS[code][1]}`).join('\n\n'),
      content: { 'application/problem+json': { schema: { $ref: getSchemaPath(ProblemDto) } } },
    };
  }
}
