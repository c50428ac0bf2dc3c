const LONGEST = 255;
/** Controls, line separators, and the marks that turn text around, as in "gpj.exe". Joiners spell words, and stay. */
const UNWANTED = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\uFEFF]/gu;

/** A name that is safe to show. One that is too long loses its middle, so that it keeps its extension. */
export function cleanFilename(name: string | undefined, fallback: string): string {
  const lastSegment = name?.split(/[/\\]/).findLast(Boolean) ?? '';
  const clean = lastSegment.toWellFormed().replace(UNWANTED, '').normalize('NFC').trim();
  if (clean.length <= LONGEST) return clean || fallback;
  const extension = /\.\w{1,15}$/.exec(clean)?.[0] ?? '';
  return clean.slice(0, LONGEST - extension.length).replace(/\p{Surrogate}$/u, '') + extension;
}
