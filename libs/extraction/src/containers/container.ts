import type { Limits, Source } from '../source.ts';

/** A file inside a mail or a zip, before it is unpacked. */
export interface Entry {
  /** A label from `memberLabel`. Nothing is ever written there. */
  label: string;
  /** As the container claims it. */
  sizeBytes: number;
  /** Throws `password_protected`, `unsupported_type` or `unreadable` if this entry alone cannot be unpacked. */
  content(): Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
}

export interface OpenContainer extends AsyncDisposable {
  entries: Entry[];
}

export type ContainerOpener = (source: Source, limits: Limits) => Promise<OpenContainer>;

/** They hold for a container with all the containers inside it. Past one of them it fails as `too_large`. */
export interface ContainerLimits {
  members: number;
  /** How many containers may lie inside one another, with the outermost. */
  depth: number;
  unpackedBytes: number;
}
