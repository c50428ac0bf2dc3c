import { oneLine, type Findings } from './findings.ts';
import type { TextFlow } from './text-flow.ts';
import { splitTracked } from './tracked-changes.ts';

const BARE_PAGE_NUMBER = /^[\s\p{P}]*(?:\d{1,4}[\s\p{P}]*)?$/u;

/** Writes each different page header or footer once, on one line. */
export function writeMargins(flow: TextFlow, label: 'Header' | 'Footer', margins: Iterable<string>): void {
  const written = new Set<string>();
  for (const margin of new Set(margins)) {
    const { text, tracked } = splitTracked(margin);
    const line = oneLine(text.replace(/^\|( --- \|)+$|^#+ |\*+/gm, '').replace(/\||<br>/g, ' '));
    if (!BARE_PAGE_NUMBER.test(line) && !written.has(line)) flow.writeBlock(`${label}: ${line}`);
    written.add(line);
    for (const change of tracked) flow.writeTracked(change);
  }
}

/** What follows a document's body: its notes, and then its footers. */
export function writeEnding(flow: TextFlow, findings: Findings, footers: Iterable<string>): void {
  for (const note of findings.takeNotes()) flow.writeBlock(note);
  writeMargins(flow, 'Footer', footers);
}
