import { addAbortListener } from 'node:events';
import { Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import multer, { type StorageEngine } from 'multer';
import { InjectSettings, Problem } from '#common';
import { cleanFilename } from '#extraction';
import { mebibytes, type Settings } from '#settings';
import { Spool, type SpooledFile } from '#storage';
import { tooLarge, type Arrival } from '#uploads';
import { callerOf } from '../access/request-scope.ts';
import { onStall } from '../http/stall.ts';
import { feedMultipart } from './feed-multipart.ts';

/** What a body may hold beside its file. */
const ENVELOPE_BYTES = mebibytes(1);

/** Reads a multipart body onto disk. */
@Injectable()
export class UploadReceiver {
  constructor(
    private readonly spool: Spool,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  /** Disposing of the result deletes the spooled file. */
  async receive(
    request: Request,
    response: Response,
    lifetime: AbortSignal,
  ): Promise<Arrival & AsyncDisposable> {
    const caller = callerOf(request);
    // Refusals do not go through multer, which reports them only after the whole body has come.
    const { promise: parsed, resolve, reject } = Promise.withResolvers<undefined>();
    let upload: Express.Multer.File | undefined;
    let spooled: Promise<SpooledFile> | undefined;

    const storage: StorageEngine = {
      _handleFile: (_request, file, done) => {
        upload = file;
        file.stream.once('limit', () => reject(tooLarge(caller)));
        spooled = this.spool.write(file.stream);
        spooled.then(() => done(null, {}), done);
      },
      _removeFile: (_request, _file, done) => done(null),
    };
    const limits = {
      fileSize: mebibytes(caller.maxAttachmentMb),
      files: 1,
      fields: 20,
      fieldSize: 4096,
      fieldArrayIndexLimit: 20,
    };
    const options = { preservePath: true, defParamCharset: 'utf8', streamHandler: feedMultipart };
    const parse = multer({ storage, limits, ...options }).single('file');

    using _stall = onStall(request, this.settings, () => reject(new Problem('file_unreadable')));
    using _ended = addAbortListener(lifetime, () => reject(lifetime.reason));
    void parse(request, response, (error: unknown) =>
      error ? reject(problemOf(error)) : resolve(undefined),
    );
    // multer skips, and does not count, a preamble and parts without a name.
    let bodyBytes = 0;
    request.on('data', (chunk: Buffer) => {
      bodyBytes += chunk.length;
      if (bodyBytes > limits.fileSize + ENVELOPE_BYTES) reject(tooLarge(caller));
    });
    try {
      await parsed;
      if (!upload || !spooled) throw new Problem('file_unreadable');
      const file = await spooled;
      const { encoding } = request.body as { encoding?: unknown };
      return {
        file,
        filename: cleanFilename(upload.originalname, 'file'),
        encoding: typeof encoding === 'string' && encoding !== '' ? encoding : undefined,
        [Symbol.asyncDispose]: () => file[Symbol.asyncDispose](),
      };
    } catch (error) {
      upload?.stream.destroy(new Error('The upload was refused'));
      await (await spooled?.catch(() => undefined))?.[Symbol.asyncDispose]();
      throw error;
    }
  }
}

function problemOf(error: unknown): Problem {
  const { syscall } = error as NodeJS.ErrnoException;
  const isOurDisk = syscall === 'open' || syscall === 'write';
  return isOurDisk ? new Problem('storage_unavailable', { cause: error }) : new Problem('file_unreadable');
}
