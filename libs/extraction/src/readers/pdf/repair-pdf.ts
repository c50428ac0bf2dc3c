import { ExtractionError, throwAsUnreadable } from '../../extraction-error.ts';

const LONGEST_CATALOG = 4096;

/** Ends a file that was cut short with a new trailer, without which PDFium does not look for what is left. */
export function withNewTrailer(bytes: Buffer): Buffer {
  const at = bytes.lastIndexOf('/Catalog');
  const before = bytes.toString('latin1', Math.max(0, at - LONGEST_CATALOG), Math.max(0, at));
  const [, root = '1 0'] = [...before.matchAll(/(\d{1,10} \d{1,5}) obj/g)].at(-1) ?? [];
  return Buffer.concat([bytes, Buffer.from(`\nendstream\nendobj\ntrailer\n<< /Root ${root} R >>\n`)]);
}

/**
 * Repairs a file that PDFium cannot open. PDF.js forgives other faults than PDFium does, so it writes the pages
 * that it can find to a new file. It reads no text: PDFium then reads the new file like any other.
 */
export async function repairPdf(bytes: Uint8Array): Promise<Uint8Array> {
  const { getDocumentProxy } = await import('unpdf');
  try {
    const document = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    try {
      return new Uint8Array(await document.extractPages([{ document: null }]));
    } finally {
      await document.loadingTask.destroy();
    }
  } catch (error) {
    if ((error as Error).name === 'PasswordException') throw new ExtractionError('password_protected');
    throwAsUnreadable(error);
  }
}
