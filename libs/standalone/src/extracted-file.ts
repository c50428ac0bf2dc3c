import { excerptText, isTruncated } from '#excerpt';
import type { Detection, ExtractionWithoutPixels, Pictures, Warning } from '#extraction';
import type { FileFacts } from './types.ts';

/** A local file, or a member of one, that has been read up to the budget. */
export interface ExtractedFile extends Detection {
  resourceId: string;
  parentId?: string;
  path: string;
  filename: string;
  sizeBytes: number;
  sha256: string;
  extraction: ExtractionWithoutPixels;
  /** A picture's first frame, if it has been drawn already. */
  pictures?: Pictures | null;
  /** Those that its extraction does not have. */
  warnings: Warning[];
}

export function factsOf(file: ExtractedFile): FileFacts {
  const { resourceId, parentId, filename, kind, mimeType, sizeBytes, encoding } = file;
  const { excerpt, pages, pixelPages, image, warnings } = file.extraction;
  const text = excerptText(excerpt);
  return {
    ...{ resourceId, ...(parentId && { parentId }), filename, kind, mimeType, sizeBytes },
    ...{ contentSha256: file.sha256, pages, pixelPages, encoding },
    width: image?.width ?? null,
    height: image?.height ?? null,
    frames: image?.frames ?? null,
    warnings: [...file.warnings, ...warnings],
    textChars: text.length,
    truncated: isTruncated(excerpt),
    pixels: !text && (image !== null || pixelPages.length > 0),
    text,
  };
}
