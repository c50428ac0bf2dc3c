import { ExtractionError } from '../../extraction-error.ts';

/** Has PDF.js, which forgives other faults than PDFium does, write the pages it can find to a new file. */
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
    const locked = (error as Error).name === 'PasswordException';
    throw new ExtractionError(locked ? 'password_protected' : 'unreadable');
  }
}
