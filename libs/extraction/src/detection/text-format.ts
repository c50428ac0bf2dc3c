import { FORMATS, formatOfExtension } from '../formats.ts';
import type { Format } from '../source.ts';
import { exportedSheetFormat } from './exported-sheet.ts';

const XML_PROLOGUE = /^\xef\xbb\xbf|<\?[^>]*>|<!--[^]*?-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>/g;
/** Source code that may begin with an `<svg>` element, and is more than a picture. */
const TEMPLATES = new Set(['vue', 'svelte', 'jsx', 'tsx', 'astro', 'php', 'erb', 'hbs', 'twig', 'liquid']);

/** The format of a file that is plain text. `head` is its first bytes, one to a character. */
export function textFormat(head: string, extension: string): Format {
  const exported = exportedSheetFormat(head, extension);
  if (exported) return exported;
  const named = formatOfExtension(extension);
  if (named && named !== 'text' && FORMATS[named].mimeType.startsWith('text/')) return named;
  return !TEMPLATES.has(extension) && /^\s*<svg[\s>]/.test(head.replace(XML_PROLOGUE, '')) ? 'svg' : 'text';
}
