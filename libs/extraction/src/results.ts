import type { Excerpt } from '#excerpt';
import type { Format, Kind } from './source.ts';
import type { Warning } from './warnings.ts';

export interface Detection {
  format: Format;
  kind: Kind;
  mimeType: string;
  encoding: string | null;
  /** The encoding is a legacy one that neither the file nor the uploader names. See `encodingWarning`. */
  encodingGuessed: boolean;
}

export interface Picture {
  bytes: Uint8Array;
  mimeType: 'image/jpeg' | 'image/png';
}

/** One picture, frame or page in the two sizes that are kept. */
export interface Pictures {
  model: Picture;
  thumbnail: Picture;
}

/** What reading a file up to a budget gives. */
export interface Extraction {
  excerpt: Excerpt;
  pages: number | null;
  /** The pages passed on the way that draw something but have no text. They have no section. */
  pixelPages: number[];
  /** A picture's upright size, its count of frames or pages, and its first frame. */
  image: ({ width: number; height: number; frames: number } & Pictures) | null;
  /** What was found within the budget. */
  warnings: Warning[];
}

export interface ExtractionWithoutPixels extends Omit<Extraction, 'image'> {
  image: { width: number; height: number; frames: number } | null;
}

export interface Heading {
  title: string;
  /** From 1. */
  level: number;
  page: number;
}

/** A `[Picture N]` of the text that can be shown as pixels. */
export interface Figure {
  picture: number;
  /** Null in a file without pages. */
  page: number | null;
  /** The share of a PDF page that it covers, from 0 to 1. */
  pageShare?: number;
  /** Where it lies on a PDF page. */
  box?: PageBox;
}

/** A part of a PDF page's picture, in fractions of its width and height, from its top left corner. */
export interface PageBox {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What a file says about itself beside its text. */
export interface Structure {
  /** A PDF's bookmarks or large type. Other formats show their headings, slides and sheets in their text. */
  headings: Heading[];
  /** The number printed on each page of a PDF, or '' where none is known. Empty if all match their positions. */
  pageLabels: string[];
  figures: Figure[];
}

/** What reading a file to its end gives, beside the chunks of its text. */
export interface WholeExtraction {
  pixelPages: number[];
  warnings: Warning[];
  structure: Structure;
}

/** A stretch of the whole text. A long section comes as several chunks. */
export interface Chunk {
  page: number | null;
  text: string;
}

export type Cell = string | number | boolean | null;

export type ExportFormat = 'csv' | 'xlsx';

/** A table as a query sees it. */
export interface TableInfo {
  name: string;
  /** The type is empty for a column of mixed values. */
  columns: { name: string; type: string }[];
  rows: number;
  /** The pages or slides that it is on, or the position of its sheet. */
  pages: number[];
}

export interface QueryResult {
  columns: string[];
  rows: Cell[][];
  truncated: boolean;
  /** Where the tables that were read differ from their sheets. Whoever gets the rows needs these too. */
  notes?: string[];
}
