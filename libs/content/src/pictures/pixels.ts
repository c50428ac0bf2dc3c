import { Injectable } from '@nestjs/common';
import { orNotFound, Problem, SingleFlight } from '#common';
import type { Picture } from '#extraction';
import type { UserFile } from '#files';
import { Blobs, DerivedQuota, ObjectsRepository, Variants, type PictureSize, type Variant } from '#storage';
import { Parsers } from '../parsers.ts';
import { noSuchPage, requireReady, type ReadyFile } from '../ready-file.ts';
import { RequestParsers } from '../request-parsers.ts';

/** Throws unless the file has a picture of this page or frame. */
export function requirePicture(userFile: UserFile, page: number): ReadyFile {
  const file = requireReady(userFile);
  const pages = file.pages ?? file.frames;
  if (pages === null)
    throw new Problem('not_found', { detail: 'Only pictures and PDFs have pixels. Read its text.' });
  if (page > pages) throw noSuchPage(pages);
  return file;
}

/** The pictures of a file's pages. Each is drawn when it is first asked for, and kept. */
@Injectable()
export class Pixels {
  private readonly drawing = new SingleFlight<void>();

  constructor(
    private readonly parsers: Parsers,
    private readonly requestParsers: RequestParsers,
    private readonly variants: Variants,
    private readonly quota: DerivedQuota,
    private readonly blobs: Blobs,
    private readonly objects: ObjectsRepository,
  ) {}

  /** Drawing stops once the signals of all who asked for this page have aborted. */
  async variant(userFile: UserFile, size: PictureSize, page: number, signal?: AbortSignal): Promise<Variant> {
    const file = requirePicture(userFile, page);
    const find = () => this.variants.find(file.objectId, `${size}-${page}`);
    const draw = () =>
      this.drawing.run(`${file.objectId}/${page}`, (wanted) => this.draw(file, page, wanted), signal);
    return (await find()) ?? orNotFound(await draw().then(find));
  }

  /** What a model is sent. It is checked against its hash, and so is the original that it was drawn from. */
  async forModel(file: UserFile, page: number): Promise<Picture> {
    await this.blobs.check(await this.objects.get(requirePicture(file, page).objectId));
    const variant = await this.variant(file, 'model', page);
    return { bytes: await this.blobs.bytes(variant), mimeType: variant.mimeType as Picture['mimeType'] };
  }

  private async draw(file: ReadyFile, page: number, signal: AbortSignal): Promise<void> {
    await this.quota.require(file.userId);
    const pictures = await this.requestParsers.use(file.userId, signal, async (pool) => {
      await using original = await this.parsers.open(file, signal);
      // No signal here: it would end the parser process, which costs more than finishing one page.
      return await pool.run(
        'renderPage',
        { source: original.source, page },
        { timeoutMs: this.parsers.deadlineMs },
      );
    });
    await this.variants.keepPictures(file.objectId, page, pictures);
  }
}
