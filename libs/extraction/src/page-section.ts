const ORIGIN_NOTES = { text: '', ocr: ', read by OCR', description: ', described by a model' };

/** A page's text under a label that says where the text came from. */
export function pageSection(page: number, text: string, origin: 'text' | 'ocr' | 'description'): string {
  return `[Page ${page}${ORIGIN_NOTES[origin]}]\n${text.trimEnd()}\n`;
}

export function unreadPageSection(page: number): string {
  return `[Page ${page} is a picture that OCR could not read]\n`;
}
