/**
 * Decodes the UTF-16 of a binary format. A last odd byte is dropped first, because Node 24 writes past its
 * own memory when it decodes an odd number of bytes that start at an odd address.
 */
export function wideText(bytes: Buffer): string {
  return bytes.toString('utf16le', 0, bytes.length - (bytes.length % 2));
}
