import { readFile } from 'node:fs/promises';
import type { Reader } from '../../reader.ts';
import { Findings } from '../markdown/findings.ts';
import { writeEnding, writeMargins } from '../markdown/margins.ts';
import { openDocument, type DocumentText } from '../markdown/open-document.ts';
import { TextFlow } from '../markdown/text-flow.ts';
import type { RtfFile } from './objects.ts';
import { documentNodes } from './syntax.ts';
import { RtfTables } from './tables.ts';
import { RtfTextReader } from './text-reader.ts';

/** Text is handed on after this many words and groups, because each handing on has a cost. */
const NODES_PER_PIECE = 2000;

export const readRtf: Reader = async (source) => {
  const findings = new Findings();
  return openDocument(rtfPieces(await readFile(source.path), findings), findings);
};

export function rtfToText(bytes: Uint8Array): DocumentText {
  const findings = new Findings();
  const text = [...rtfPieces(bytes, findings)].join('');
  return { text, warnings: findings.warnings };
}

export function* rtfPieces(bytes: Uint8Array, findings: Findings): Generator<string> {
  const rtf = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
  const file: RtfFile = { findings, tables: new RtfTables(), headers: [], footers: [], hasBackdrop: false };
  const flow = new TextFlow();
  const body = new RtfTextReader(flow, file);
  const headers = new Set<string>();
  let count = 0;
  for (const node of documentNodes(rtf, () => findings.damaged())) {
    body.read(node);
    if (file.headers.length > 0) {
      // Each section states its own headers, so a new one is written where its section begins.
      const fresh = file.headers.splice(0).filter((header) => !headers.has(header));
      for (const header of fresh) headers.add(header);
      writeMargins(flow, 'Header', fresh);
    }
    if (++count % NODES_PER_PIECE === 0) yield flow.takeOutput();
  }
  body.end();
  writeEnding(flow, findings, file.footers);
  yield flow.takeOutput();
}
