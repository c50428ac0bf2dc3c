import iconv from 'iconv-lite';

/** Windows numbers these encodings, which iconv knows only by name. */
const NAMED: Record<number, string> = {
  1200: 'utf-16le',
  20127: 'windows-1252',
  20866: 'koi8-r',
  21866: 'koi8-u',
  28591: 'windows-1252',
  50220: 'iso-2022-jp',
  50221: 'iso-2022-jp',
  50222: 'iso-2022-jp',
  51932: 'euc-jp',
  51949: 'euc-kr',
  54936: 'gb18030',
  65001: 'utf-8',
};

/** The code pages in which Windows itself keeps text, each with the ids of the languages that use it. */
const SYSTEM_PAGES: Record<number, number[]> = {
  874: [0x1e],
  932: [0x11],
  936: [0x804, 0x1004],
  949: [0x12],
  950: [0x04],
  1250: [0x05, 0x0e, 0x15, 0x18, 0x1a, 0x1b, 0x1c, 0x24],
  1251: [0x02, 0x19, 0x22, 0x23, 0x2f, 0x3f, 0xc1a, 0x281a],
  1252: [0x03, 0x06, 0x07, 0x09, 0x0a, 0x0b, 0x0c, 0x0f, 0x10, 0x13, 0x14, 0x16, 0x1d],
  1253: [0x08],
  1254: [0x1f],
  1255: [0x0d],
  1256: [0x01, 0x20, 0x29],
  1257: [0x25, 0x26, 0x27],
  1258: [0x2a],
};
/** The low bits of a locale's id are its language, and the rest its region. */
const LANGUAGE_BITS = 0x3ff;

export function encodingOfCodePage(codePage: number | undefined): string | undefined {
  if (!codePage) return undefined;
  const name = NAMED[codePage] ?? `cp${codePage}`;
  return iconv.encodingExists(name) ? name : undefined;
}

export function isSystemPage(codePage: number | undefined): boolean {
  return codePage !== undefined && codePage in SYSTEM_PAGES;
}

export function systemPageOf(localeId = 0): number | undefined {
  const pageOf = (id: number) => Object.entries(SYSTEM_PAGES).find(([, ids]) => ids.includes(id))?.[0];
  return Number(pageOf(localeId) ?? pageOf(localeId & LANGUAGE_BITS)) || undefined;
}
