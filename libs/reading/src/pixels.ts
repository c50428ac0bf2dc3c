import { Injectable } from '@nestjs/common';
import type { Attachment } from '#attachments';
import { Problem, UnderWay } from '#common';
import { ExtractionError, type ParserPool, type Picture } from '#extraction';
import { Parsing } from '#parsing';
import { Blobs, Objects, Variants, type PictureSize, type Variant } from '#storage';
import { noSuchPage, parserProblem, requireReady, type ReadyFile } from './ready-file.ts';

/** Throws unless the file has a picture of this page or frame. */
export function requirePicture(row: Attachment, page: number): ReadyFile {
  const file = requireReady(row);
  const pages = file.pages ?? file.frames;
  if (pages === null)
    throw new Problem('not_found', { detail: 'Only pictures and PDFs have pixels. Read its text.' });
  if (page > pages) throw noSuchPage(pages);
  return file;
}

/** The pictures of a file's pages. Each is drawn when it is first asked for, and kept. */
@Injectable()
export class Pixels {
  private readonly parsers: ParserPool;
  private readonly drawing = new UnderWay<void>();
  private readonly checking = new UnderWay<void>();

  constructor(
    private readonly parsing: Parsing,
    private readonly variants: Variants,
    private readonly blobs: Blobs,
    private readonly objects: Objects,
  ) {
    this.parsers = parsing.createPool({ size: 2 });
  }

  async variant(row: Attachment, size: PictureSize, page: number): Promise<Variant> {
    const file = requirePicture(row, page);
    const find = () => this.variants.find(file.objectId, `${size}-${page}`);
    const variant = (await find()) ?? (await this.drawOnce(file, page).then(find));
    if (!variant) throw new Problem('not_found');
    return variant;
  }

  /** What a model is sent. It is checked against its hash, and so is the original that it stands for. */
  async forModel(row: Attachment, page: number): Promise<Picture> {
    const { objectId } = requirePicture(row, page);
    await this.checking.joinOrStart(objectId, async () => this.blobs.check(await this.objects.get(objectId)));
    const variant = await this.variant(row, 'model', page);
    return { bytes: await this.blobs.bytes(variant), mimeType: variant.mimeType as Picture['mimeType'] };
  }

  private drawOnce(file: ReadyFile, page: number): Promise<void> {
    return this.drawing.joinOrStart(`${file.objectId}/${page}`, () => this.draw(file, page));
  }

  private async draw(file: ReadyFile, page: number): Promise<void> {
    await using original = await this.parsing.open(file);
    const pictures = await this.parsers
      .run('renderPage', { source: original.source, page }, { timeoutMs: this.parsing.deadlineMs })
      .catch((error: unknown) => {
        throw error instanceof ExtractionError ? parserProblem(error.code) : error;
      });
    await this.variants.keepPictures(file.objectId, page, pictures);
  }
}
