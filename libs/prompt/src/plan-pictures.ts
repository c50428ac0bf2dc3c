import type { PictureAddress } from '#excerpt';
import { isDrawing, pagesToShow, unreadPages } from './pixel-pages.ts';
import type { PromptFile, PromptSettings } from './types.ts';

export interface PlannedPicture<File> {
  file: File;
  /** A plain picture is its own page 1. */
  address: PictureAddress;
  /** A figure only adds to a file's text, so a turn can do without it. */
  isFigure: boolean;
}

interface Source<File> {
  file: File;
  /** Best first. */
  figures: readonly PictureAddress[];
  /** From 0 to 1. */
  match: number;
  /** Whether the file belongs to the current message. An earlier one shows nothing but figures. */
  isCurrent: boolean;
}

/**
 * The pictures of a request, the most needed first. Every file's first page comes before any file's second,
 * so that a limit falls fairly. The figures of all files together stay within `maxScanPages`, and within
 * half of `maxPictures`, so that they do not crowd the text out of a small context.
 */
export function planPictures<File extends PromptFile>(
  sources: readonly Source<File>[],
  { limits: { maxScanPages, maxPictures }, withoutFigures }: PromptSettings,
): PlannedPicture<File>[] {
  const figures = sources
    .filter(({ file }) => file.rehydratable)
    .flatMap(({ file, figures, match }) =>
      figures.map((address, rank) => ({
        file,
        address,
        isFigure: true,
        rank,
        worth: (1 + match) / (2 + rank),
      })),
    )
    .sort((a, b) => b.worth - a.worth)
    .slice(0, Math.min(maxScanPages, Math.floor(maxPictures / 2)));

  const ofEachFile = sources.map(({ file, isCurrent }) => {
    const own = figures.filter((figure) => figure.file === file);
    const pages = isCurrent ? pagesToShow(file, maxScanPages) : [];
    const isNeeded = (page?: number) => isCurrent && page !== undefined && unreadPages(file).includes(page);
    const needed = pages
      .filter((page) => !own.some(({ address }) => address.page === page))
      .map((page, rank) => ({ file, address: { page }, isFigure: isDrawing(file), rank }));
    const all = [
      ...own.map((figure) => ({ ...figure, isFigure: !isNeeded(figure.address.page) })),
      ...needed,
    ];
    return all.sort((a, b) => a.rank - b.rank).slice(0, Math.max(maxScanPages, pages.length));
  });
  return ofEachFile
    .flat()
    .filter(({ isFigure }) => !(isFigure && withoutFigures))
    .sort((a, b) => Number(a.isFigure) - Number(b.isFigure) || a.rank - b.rank)
    .slice(0, maxPictures)
    .map(({ file, address, isFigure }) => ({ file, address, isFigure }));
}
