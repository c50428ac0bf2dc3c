// Writes the client's types from the API's OpenAPI document. With --check it only fails if they are out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { NestFactory } from '@nestjs/core';
import openapiTypescript, { astToString } from 'openapi-typescript';
import { ApiModule } from '../dist/apps/api/src/api.module.js';
import { describeApi } from '../dist/apps/api/src/openapi/serve-openapi.js';
import { CommonModule } from '#common';

const TARGET = 'libs/client/src/api.generated.ts';

// A preview builds no provider, so it needs no settings and no servers.
const app = await NestFactory.create(
  { module: ApiModule, imports: [CommonModule.on({})] },
  { preview: true, logger: ['error'] },
);
const document = JSON.parse(JSON.stringify(describeApi(app)));
for (const [path, operations] of Object.entries(document.paths)) {
  if (!/^\/(v1|files)\//.test(path)) delete document.paths[path];
  // The client throws refusals, so only the answers of success need types.
  for (const { responses } of Object.values(operations)) {
    for (const status of Object.keys(responses)) if (Number(status) >= 400) delete responses[status];
  }
}
const types = astToString(await openapiTypescript(document, { defaultNonNullable: false }));
const source = `// Generated from the OpenAPI document by \`npm run generate:client\`.\n${types}`;

if (!process.argv.includes('--check')) writeFileSync(TARGET, source);
else if (readFileSync(TARGET, 'utf8') !== source) {
  console.error(`${TARGET} is out of date. Run \`npm run generate:client\`.`);
  process.exitCode = 1;
}
