import { Controller, Get, Query } from '@nestjs/common';
import type { Attachment } from '#attachments';
import { Addresses, addressOf, WholeText } from '#content';
import type { Caller } from '#sessions';
import { Lifetime, OwnAttachment, TheCaller } from '../access/request-scope.ts';
import { Operation } from '../openapi/operation.ts';
import {
  AddressDto,
  AddressQuery,
  CONTENT_REFUSALS,
  FindingsDto,
  SearchQuery,
  TextDto,
  TextQuery,
} from './content.dto.ts';

const MOST_HITS = 200;
const refuses = CONTENT_REFUSALS;

@Controller('v1/attachments/:id')
export class ContentController {
  constructor(
    private readonly wholeText: WholeText,
    private readonly addresses: Addresses,
  ) {}

  @Get('text')
  @Operation("A file's text, all of it", { gives: TextDto, refuses })
  async getText(
    @OwnAttachment() attachment: Attachment,
    @Query() query: TextQuery,
    @Lifetime() signal: AbortSignal,
  ): Promise<TextDto> {
    const { offset, limit, page } = query;
    const { text, nextOffset } = await this.wholeText.read(
      attachment,
      { offset, limit, page, stopAtPageEnd: true },
      signal,
    );
    return { text, nextOffset };
  }

  @Get('search')
  @Operation('Where a phrase occurs in the whole file', { gives: FindingsDto, refuses })
  searchText(
    @OwnAttachment() attachment: Attachment,
    @Query() { q }: SearchQuery,
    @Lifetime() signal: AbortSignal,
  ): Promise<FindingsDto> {
    return this.wholeText.search(attachment, q, MOST_HITS, signal);
  }

  @Get('url')
  @Operation('Mint a short-lived address for the bytes', {
    gives: AddressDto,
    refuses: ['not_ready', 'resource_missing'],
  })
  mintAddress(
    @TheCaller() caller: Caller,
    @OwnAttachment() attachment: Attachment,
    @Query() { variant, ...wanted }: AddressQuery,
  ): AddressDto {
    return this.addresses.mint(caller.sessionId, attachment, variant, addressOf(wanted));
  }
}
