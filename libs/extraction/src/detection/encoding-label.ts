import iconv from 'iconv-lite';

/** The name that browsers give an encoding, if they know it and we can decode it. */
export function standardLabel(label: string): string | null {
  try {
    const { encoding } = new TextDecoder(label);
    return iconv.encodingExists(encoding) ? encoding : null;
  } catch {
    return null;
  }
}

export function isKnownEncoding(label: string): boolean {
  return standardLabel(label) !== null;
}
