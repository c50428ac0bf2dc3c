const ORIGIN_NOTES = { text: '', ocr: ', read by OCR', description: ', described by a model' };

/** A page's text under a label that says where the text came from. */
export function pageSection(page: number, text: string, origin: 'text' | 'ocr' | 'description'): string {
  const trimmed = text.trimEnd();
  // Tabs at the end are the empty cells of a table's last row.
  const emptyCells = /^\t*/.exec(text.slice(trimmed.length))?.[0] ?? '';
  return `[Page ${page}${ORIGIN_NOTES[origin]}]\n${trimmed}${emptyCells}\n`;
}

export function unreadPageSection(page: number): string {
  return `[Page ${page} is a picture that OCR could not read]\n`;
}
