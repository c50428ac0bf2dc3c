import { Injectable } from '@nestjs/common';
import { orNotFound, SingleFlight } from '#common';
import type { PictureAddress } from '#excerpt';
import { ExtractionError, type Figure, type Picture, type Pictures } from '#extraction';
import type { UserFile } from '#files';
import { Blobs, DerivedQuota, ObjectsRepository, Variants, type PictureSize, type Variant } from '#storage';
import { ExtractionsRepository } from '../extractions/extractions.repository.ts';
import { stillReading } from '../job-waiter.ts';
import { Parsers } from '../parsers.ts';
import type { ReadyFile } from '../ready-file.ts';
import { RequestParsers } from '../request-parsers.ts';
import { IndexedFiles } from '../search/indexed-files.ts';
import { noSuchPicture, pictureName, requirePicture } from './picture-address.ts';

/** The pictures of a file's pages, and those inside it. Each is drawn when it is first asked for, and kept. */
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
    private readonly extractions: ExtractionsRepository,
    private readonly indexed: IndexedFiles,
  ) {}

  /** Drawing stops once the signals of all who asked for this picture have aborted. */
  async variant(
    userFile: UserFile,
    size: PictureSize,
    address: PictureAddress,
    signal?: AbortSignal,
  ): Promise<Variant> {
    const file = requirePicture(userFile, address);
    const name = pictureName(file, address);
    const find = () => this.variants.find(file.objectId, `${size}-${name}`);
    const drawAndKeep = async (wanted: AbortSignal) =>
      this.variants.keepPictures(file.objectId, name, await this.draw(file, address, wanted));
    return (
      (await find()) ??
      orNotFound(await this.drawing.run(`${file.objectId}/${name}`, drawAndKeep, signal).then(find))
    );
  }

  /** What a model is sent. It is checked against its hash, and so is the original that it was drawn from. */
  async forModel(file: UserFile, address: PictureAddress, signal?: AbortSignal): Promise<Picture> {
    await this.blobs.check(await this.objects.get(requirePicture(file, address).objectId));
    const variant = await this.variant(file, 'model', address, signal);
    return { bytes: await this.blobs.bytes(variant), mimeType: variant.mimeType as Picture['mimeType'] };
  }

  private async draw(
    file: ReadyFile,
    { page, picture }: PictureAddress,
    signal: AbortSignal,
  ): Promise<Pictures> {
    await this.quota.require(file.userId);
    const figure = picture === undefined ? undefined : await this.figure(file, picture, signal);
    return this.requestParsers.use(file.userId, signal, async (pool) => {
      await using original = await this.parsers.open(file, signal);
      const { source } = original;
      // No signal here: it would end the parser process, which costs more than finishing one page.
      const options = { timeoutMs: this.parsers.deadlineMs };
      if (!figure) return await pool.run('renderPage', { source, page: page ?? 1 }, options);
      return await pool.run('renderPicture', { source, ...figure }, options).catch((error: unknown) => {
        throw error instanceof ExtractionError && error.code === 'unreadable' ? noSuchPicture() : error;
      });
    });
  }

  /** Where a PDF's figures lie is known once it has been read whole. A document's picture is found by its number. */
  private async figure(file: ReadyFile, picture: number, signal: AbortSignal): Promise<Figure> {
    if (file.kind !== 'pdf') return { picture, page: null };
    if (!(await this.indexed.onceWhole(file, { signal }))) throw stillReading();
    const structure = await this.extractions.structure(file.extractionId);
    const figure = structure?.figures.find((candidate) => candidate.picture === picture);
    if (!figure) throw noSuchPicture();
    return figure;
  }
}
