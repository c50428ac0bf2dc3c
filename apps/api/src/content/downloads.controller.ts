import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Controller, Get, Param, Req, Res } from '@nestjs/common';
import { ApiProduces, ApiResponse } from '@nestjs/swagger';
import { create as contentDisposition } from 'content-disposition';
import type { Request, Response } from 'express';
import { Problem } from '#common';
import { Addresses, type Download } from '#content';
import { SessionWatch } from '#sessions';
import { Blobs } from '#storage';
import { OpenTo } from '../access/access.guard.ts';
import { Operation } from '../openapi/operation.ts';

/** A client that reads nothing for this long is cut off. It can ask for the rest as a range. */
export const STALL_MS = 60_000;
export const BYTES = { type: 'string', format: 'binary' };

@Controller('files')
@OpenTo('anybody')
export class DownloadsController {
  constructor(
    private readonly addresses: Addresses,
    private readonly blobs: Blobs,
    private readonly sessionWatch: SessionWatch,
  ) {}

  @Get(':address')
  @ApiProduces('*/*')
  @ApiResponse({ status: 200, description: 'The bytes', schema: BYTES })
  @ApiResponse({ status: 206, description: 'The range that was asked for', schema: BYTES })
  @Operation('The bytes behind a minted address', {
    status: 200,
    refuses: [
      'not_found',
      'resource_missing',
      'range_not_satisfiable',
      'unreadable',
      'storage_unavailable',
      'unavailable',
    ],
  })
  async download(
    @Param('address') address: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const clientLeft = new AbortController();
    response.once('close', () => clientLeft.abort(new Problem('unavailable')));
    const download = await this.addresses.resolve(address, clientLeft.signal);
    const { blob } = download;
    const range = requestedRange(request, response, blob.sizeBytes);
    const body = request.method === 'HEAD' ? Readable.from([]) : await this.blobs.stream(blob, range);

    response.setHeaders(headersOf(download));
    response.setHeader('Content-Length', range ? range.end - range.start + 1 : blob.sizeBytes);
    if (range)
      response.status(206).setHeader('Content-Range', `bytes ${range.start}-${range.end}/${blob.sizeBytes}`);
    response.setTimeout(STALL_MS);
    using _watch = this.sessionWatch.watch(download.sessionId, () => response.destroy());
    // Either end may break off. The client sees that by the length, and there is nobody else to tell.
    await pipeline(body, response).catch(() => undefined);
  }
}

/** HTTP allows answering a malformed range, or several, with the whole. */
function requestedRange(request: Request, response: Response, size: number) {
  const ranges = request.range(size, { combine: true });
  if (ranges === -1) {
    response.setHeader('Content-Range', `bytes */${size}`);
    throw new Problem('range_not_satisfiable');
  }
  return Array.isArray(ranges) && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
}

function headersOf({ filename, contentType, isPicture }: Download): Headers {
  return new Headers({
    'Content-Type': contentType,
    'Content-Disposition': contentDisposition(filename, { type: isPicture ? 'inline' : 'attachment' }),
    'Content-Security-Policy': "sandbox; default-src 'none'",
    // The host's pages, on their own origin, show these in <img>.
    'Cross-Origin-Resource-Policy': 'cross-origin',
    'Accept-Ranges': 'bytes',
  });
}
