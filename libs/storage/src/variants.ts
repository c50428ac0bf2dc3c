import { Injectable } from '@nestjs/common';
import type { ObjectBlob } from './blob.ts';
import { Blobs } from './blobs.ts';
import { ObjectsRepository, type NewVariant } from './objects.repository.ts';

export type PictureSize = 'model' | 'thumbnail';
/** A page's number, or that of a picture inside a document, or of a long screenshot's tile. */
export type PictureName = number | `picture-${number}` | `tile-${number}`;
export type VariantName = `${PictureSize}-${PictureName}` | `tables-${string}`;

export interface Variant extends ObjectBlob {
  key: string;
  mimeType: string;
}

/** Stores and finds what is made from an object, such as its thumbnail. */
@Injectable()
export class Variants {
  constructor(
    private readonly objects: ObjectsRepository,
    private readonly blobs: Blobs,
  ) {}

  async find(objectId: string, name: VariantName): Promise<Variant | undefined> {
    return (await this.objects.findVariant(objectId, name)) ?? undefined;
  }

  async keepPictures(
    objectId: string,
    picture: PictureName,
    pictures: Record<PictureSize, { bytes: Uint8Array; mimeType: string }>,
  ): Promise<void> {
    const stored = (['model', 'thumbnail'] as const).map(async (size) => {
      const { bytes, mimeType } = pictures[size];
      return { ...(await this.blobs.putBytes(bytes)), name: `${size}-${picture}`, mimeType };
    });
    await this.record(objectId, await Promise.all(stored));
  }

  async keepFile(objectId: string, name: VariantName, path: string, mimeType: string): Promise<void> {
    await this.record(objectId, [{ ...(await this.blobs.putFile(path)), name, mimeType }]);
  }

  /** Bytes that come too late, because the object is gone or another process made them first, are dropped. */
  private async record(objectId: string, variants: NewVariant[]): Promise<void> {
    const recordedKeys = await this.objects.recordVariants(objectId, variants);
    const unused = variants.filter(({ key }) => !recordedKeys.includes(key));
    await Promise.all(unused.map((variant) => this.blobs.abandon(variant)));
  }
}
