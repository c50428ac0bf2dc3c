export interface Digest {
  sha256: string;
  sizeBytes: number;
}

/** Stored bytes, and what they were when they were stored. */
export interface Blob extends Digest {
  key: string;
}

/** The bytes of an object, or of one of its variants. */
export interface ObjectBlob extends Blob {
  objectId: string;
}
