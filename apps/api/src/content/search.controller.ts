import { Controller, Get, Query } from '@nestjs/common';
import { AttachmentQueries, type Attachment } from '#attachments';
import { Guides, Quotes, RankedSearch } from '#content';
import type { Conversation } from '#conversations';
import { Lifetime, OwnAttachment, OwnChat } from '../access/request-scope.ts';
import { Operation } from '../openapi/operation.ts';
import { CONTENT_REFUSALS } from './content.dto.ts';
import { ChatFindingsDto, ChatSearchQuery, OutlineDto, QuoteDto, QuoteQuery } from './search.dto.ts';

@Controller('v1/conversations/:id')
export class ChatSearchController {
  constructor(
    private readonly attachments: AttachmentQueries,
    private readonly search: RankedSearch,
  ) {}

  @Get('search')
  @Operation("Search all of a chat's sent files, best match first", { gives: ChatFindingsDto })
  async searchChat(
    @OwnChat() chat: Conversation,
    @Query() { q, cursor, limit }: ChatSearchQuery,
    @Lifetime() signal: AbortSignal,
  ): Promise<ChatFindingsDto> {
    const files = await this.attachments.sentWithContent(chat.id);
    const { hits, next, unsearched } = await this.search.inMany(files, q, { from: cursor, limit }, signal);
    return {
      hits: hits.map(({ file, page, offset, excerpt }) => ({
        resourceId: file.resourceId,
        page,
        offset,
        excerpt,
      })),
      nextCursor: next === null ? null : String(next),
      unsearched: unsearched.map(({ file, ...rest }) => ({ resourceId: file.resourceId, ...rest })),
    };
  }
}

@Controller('v1/attachments/:id')
export class CitationsController {
  constructor(
    private readonly guides: Guides,
    private readonly quotes: Quotes,
  ) {}

  @Get('outline')
  @Operation("A file's headings, slides or sheets", { gives: OutlineDto, refuses: CONTENT_REFUSALS })
  async getOutline(
    @OwnAttachment() attachment: Attachment,
    @Lifetime() signal: AbortSignal,
  ): Promise<OutlineDto> {
    const { outline, pageLabels } = await this.guides.get(attachment, signal);
    return {
      items: outline.map((item) => {
        const printedPage = pageLabels[(item.page ?? 0) - 1];
        return printedPage && printedPage !== String(item.page) ? { ...item, printedPage } : item;
      }),
    };
  }

  @Get('quote')
  @Operation('Check a quote against the file, and say where it stands', {
    gives: QuoteDto,
    refuses: CONTENT_REFUSALS,
  })
  findQuote(
    @OwnAttachment() attachment: Attachment,
    @Query() { text, page }: QuoteQuery,
    @Lifetime() signal: AbortSignal,
  ): Promise<QuoteDto> {
    return this.quotes.check(attachment, text, page, signal);
  }
}
