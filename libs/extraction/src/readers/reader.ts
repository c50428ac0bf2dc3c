import type { Section, Unit } from '#excerpt';
import type { Structure } from '../results.ts';
import type { Limits, Source } from '../source.ts';
import type { Warning } from '../warnings.ts';

/** One page or sheet, or all of a file that has neither. */
export interface SectionStream {
  page: number | null;
  /** The section's text, label line first, in pieces of any size. Only what is asked for gets read. */
  pieces: Iterable<string> | AsyncIterable<string>;
  /** A page that draws something but has no text. It has no pieces. */
  pixelsOnly?: boolean;
  /** Known once the first piece has been read. */
  table?: Section['table'];
  moreTables?: Section['moreTables'];
}

/** The share of a picture that is cut off at each side. */
export type Crop = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** A picture as a document keeps it. */
export interface StoredPicture {
  bytes(): Promise<Uint8Array>;
  crop?: Crop;
}

export interface OpenFile extends AsyncDisposable {
  unit: Unit;
  /** A PDF's page count. */
  pages: number | null;
  /** Sections of `lines` are read one after the other. Sections of `rows` may be read side by side. */
  sections: Iterable<SectionStream> | AsyncIterable<SectionStream>;
  /** What has been found in the sections read so far. */
  warnings?(): Warning[];
  /** Asked for after the last section has been read. */
  structure?(): Partial<Structure>;
  /** A document's `[Picture N]`, once its text has been read that far. */
  storedPicture?(picture: number): StoredPicture | undefined;
}

/** Opens one format. Bad content throws, now or while it is read. A spare core may change only the speed. */
export type Reader = (source: Source, limits: Limits, hasSpareCore?: boolean) => Promise<OpenFile>;
