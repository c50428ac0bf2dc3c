import { invalidArgs, Problem } from '#common';
import type { PictureAddress } from '#excerpt';
import type { UserFile } from '#files';
import type { PictureName } from '#storage';
import { noSuchPage, requireReady, type ReadyFile } from '../ready-file.ts';

/** What a request's `page` and `picture` ask for. A picture's number is enough to find it, so it wins. */
export function addressOf({
  page = 1,
  picture,
}: {
  page?: number | undefined;
  picture?: number | undefined;
}): PictureAddress {
  return picture === undefined ? { page } : { picture };
}

/** The name under which a picture is kept. Version 1 kept the whole of a long screenshot as its page 1. */
export function pictureName(
  { kind, format, pixelPages }: Pick<UserFile, 'kind' | 'format' | 'pixelPages'>,
  { page, picture }: PictureAddress,
): PictureName {
  if (picture !== undefined) return `picture-${picture}`;
  return kind === 'image' && format !== 'tiff' && pixelPages.length > 1 ? `tile-${page}` : page;
}

export function mayHoldPictures({ kind, format }: Pick<UserFile, 'kind' | 'format'>): boolean {
  return kind === 'pdf' || kind === 'document' || format === 'html';
}

export function noSuchPicture(): Problem {
  return new Problem('not_found', {
    detail: 'The file has no such [Picture N], or it is a chart or drawing that cannot be shown as pixels.',
  });
}

/** Throws unless the file can have pixels at this address. */
export function requirePicture(userFile: UserFile, { page, picture }: PictureAddress): ReadyFile {
  const file = requireReady(userFile);
  if (picture !== undefined) {
    if (mayHoldPictures(file)) return file;
    throw invalidArgs('picture must be left out: only PDFs and documents have pictures inside them');
  }
  const pages = file.pages ?? file.frames;
  if (pages === null) {
    const remedy = mayHoldPictures(file)
      ? 'Read its text, or ask for one of its [Picture N] as picture.'
      : 'Read its text.';
    throw new Problem('not_found', { detail: `Only pictures and PDFs have pixels. ${remedy}` });
  }
  if (page > pages) throw noSuchPage(pages);
  return file;
}
