import { columnsOf } from '#common';
import type { Warning } from '#extraction';
import type { FileEntity } from './file.entity.ts';

export const DESCRIPTION_PROPERTIES = [
  'filename',
  'kind',
  'format',
  'mimeType',
  'encoding',
  'encodingGuessed',
  'sizeBytes',
  'contentSha256',
  'uri',
  'objectId',
] as const;

/** What is known of a file when it is admitted. A link knows only what its sender claimed. */
export type FileDescription = Pick<FileEntity, (typeof DESCRIPTION_PROPERTIES)[number]>;

/** What is known of a file once it has been read up to the budget. */
export interface ExtractionFacts {
  textChars: number;
  truncated: boolean;
  pages: number | null;
  /** The pages within the budget that have no text layer. For a picture, each of its pages. */
  pixelPages: number[];
  /** Those of the pixel pages whose description or OCR is in the excerpt. */
  transcribedPages: number[];
  width: number | null;
  height: number | null;
  frames: number | null;
  /** More may be added once the whole text has been read. */
  warnings: Warning[];
}

/** A file with the facts of its extraction, which are empty until it is ready. */
export interface UserFile
  extends
    FileDescription,
    ExtractionFacts,
    Pick<FileEntity, 'userId' | 'status' | 'error' | 'errorDetail' | 'extractionId'> {
  fileId: string;
  /** The pages without a text layer in all that has been read, which may go past the budget. */
  knownPixelPages: number[];
  /** Whether it is a ready picture or scan that has no text. */
  pixels: boolean;
}

/** Selects a UserFile from `files f` and `JOIN_EXTRACTION`. */
export const USER_FILE_COLUMNS = `
  f.id AS "fileId",
  ${columnsOf<FileEntity>('f', [...DESCRIPTION_PROPERTIES, 'userId', 'status', 'error', 'errorDetail', 'extractionId'])},
  e.pages, e.width, e.height, e.frames,
  coalesce(e.text_chars, 0) AS "textChars",
  coalesce(e.truncated, false) AS truncated,
  coalesce(e.warnings, '[]') AS warnings,
  coalesce(e.pixel_pages, '{}') AS "pixelPages",
  coalesce(e.transcribed_pages, '{}') AS "transcribedPages",
  coalesce(e.all_pixel_pages, e.pixel_pages, '{}') AS "knownPixelPages",
  coalesce(e.text_chars = 0 AND e.pixel_pages <> '{}', false) AS pixels`;

export const JOIN_EXTRACTION = 'LEFT JOIN extractions e ON e.id = f.extraction_id';

/** The description of a file that has no bytes here. */
export function linkDescription(
  claimed: Pick<FileEntity, 'filename'> & Partial<Pick<FileEntity, 'uri' | 'mimeType' | 'sizeBytes'>>,
): FileDescription {
  const unknown = { format: null, encoding: null, contentSha256: null, objectId: null };
  return {
    ...unknown,
    kind: 'link',
    encodingGuessed: false,
    uri: null,
    mimeType: null,
    sizeBytes: null,
    ...claimed,
  };
}
