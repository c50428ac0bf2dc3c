import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { Body, Controller, Get, Post, Res } from '@nestjs/common';
import { ApiExtraModels, ApiResponse, getSchemaPath } from '@nestjs/swagger';
import type { Response } from 'express';
import { AttachmentQueries, type Attachment } from '#attachments';
import { Problem } from '#common';
import { Queries } from '#content';
import type { Conversation } from '#conversations';
import { Lifetime, OwnAttachment, OwnChat } from '../access/request-scope.ts';
import { Operation } from '../openapi/operation.ts';
import { CONTENT_REFUSALS as refuses, QueryDto, QueryResultDto } from './content.dto.ts';
import { BYTES, STALL_MS } from './downloads.controller.ts';
import { ChatQueryDto, TablesDto } from './tables.dto.ts';

const FILE_TYPES = {
  csv: 'text/csv',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

@Controller('v1')
export class TablesController {
  constructor(
    private readonly queries: Queries,
    private readonly attachments: AttachmentQueries,
  ) {}

  @Get('attachments/:id/tables')
  @Operation('The tables that a query can read in a file', { gives: TablesDto, refuses })
  async listTables(
    @OwnAttachment() attachment: Attachment,
    @Lifetime() signal: AbortSignal,
  ): Promise<TablesDto> {
    return { items: await this.queries.list(attachment, signal) };
  }

  @Post('attachments/:id/query')
  @Operation("Run a read-only SELECT over all rows of a file's tables", { gives: QueryResultDto, refuses })
  querySheet(
    @OwnAttachment() attachment: Attachment,
    @Body() { sql }: QueryDto,
    @Lifetime() signal: AbortSignal,
  ): Promise<QueryResultDto> {
    return this.queries.run([attachment], sql, signal);
  }

  @Post('conversations/:id/query')
  @ApiExtraModels(QueryResultDto)
  @ApiResponse({
    status: 200,
    description: 'The first rows or, with `format`, the whole result as a file',
    content: {
      'application/json': { schema: { $ref: getSchemaPath(QueryResultDto) } },
      [FILE_TYPES.csv]: { schema: BYTES },
      [FILE_TYPES.xlsx]: { schema: BYTES },
    },
  })
  @Operation("Run a read-only SELECT over several of a chat's files", { status: 200, refuses })
  async queryFiles(
    @OwnChat() conversation: Conversation,
    @Body() { sql, resourceIds, format }: ChatQueryDto,
    @Lifetime() signal: AbortSignal,
    @Res() response: Response,
  ): Promise<void> {
    const files = await this.filesNamed(conversation, resourceIds);
    if (!format) {
      response.json(await this.queries.run(files, sql, signal));
      return;
    }
    await using result = await this.queries.export(files, sql, format, signal);
    response.attachment(`result.${format}`).type(FILE_TYPES[format]);
    response.setHeader('Content-Length', (await stat(result.path)).size);
    response.setTimeout(STALL_MS);
    // The client may break off. There is nobody else to tell.
    await pipeline(createReadStream(result.path), response).catch(() => undefined);
  }

  private async filesNamed({ id }: Conversation, resourceIds: string[]): Promise<Attachment[]> {
    const found = await this.attachments.named(id, resourceIds);
    return resourceIds.map((wanted, index) => {
      const file = found.find(({ resourceId }) => resourceId === wanted);
      if (file) return file;
      throw new Problem('not_found', { detail: `resourceIds[${index}] names no file of this chat.` });
    });
  }
}
