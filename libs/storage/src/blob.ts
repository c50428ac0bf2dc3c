export interface Digest {
  sha256: string;
  sizeBytes: number;
}

/** Stored bytes, and what they were when they were stored. */
export interface Blob extends Digest {
  key: string;
}

/** The bytes of an object, or of one of its variants. */
export interface ObjectBlob extends Digest {
  objectId: string;
  /** Null for a small member of a mail or a zip, which has `inlineBytes` instead. */
  key: string | null;
  inlineBytes?: Buffer | null;
}
