import type { Entry } from './container.ts';

/** The lines of a container's text that name its members, such as `- src/tax.ts (1,204 bytes)`. */
export function listEntries(entries: Entry[]): string {
  const bytes = new Intl.NumberFormat('en');
  return entries.map(({ label, sizeBytes }) => `- ${label} (${bytes.format(sizeBytes)} bytes)\n`).join('');
}
