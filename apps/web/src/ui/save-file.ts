/** The browser reads the address after the click has returned. */
const KEEP_ADDRESS_MS = 60_000;

export function saveFile(content: Blob, filename: string): void {
  // With no type of its own, the content is never shown as a page and its name gets no second extension.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}
