import type { Excerpt } from '#excerpt';
import type { Format, Kind } from './source.ts';

export interface Detection {
  format: Format;
  kind: Kind;
  mimeType: string;
  encoding: string | null;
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
}

/** A stretch of the whole text. A long section comes as several chunks. */
export interface Chunk {
  page: number | null;
  text: string;
}

export type Cell = string | number | boolean | null;

export interface QueryResult {
  columns: string[];
  rows: Cell[][];
  truncated: boolean;
  /** Where the tables that were read differ from their sheets. Whoever gets the rows needs these too. */
  notes?: string[];
}
