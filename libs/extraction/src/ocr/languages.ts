import { createRequire } from 'node:module';

/** The codes in a setting such as `eng+deu` or `eng, deu`. */
export function languageCodes(languages: string): string[] {
  return [...new Set(languages.split(/[+,]/).map((code) => code.trim()))];
}

/** Where a language's installed package keeps its data, or null if there is none. */
export function languageFile(code: string): string | null {
  if (!/^\w+$/.test(code)) return null;
  try {
    return createRequire(import.meta.url).resolve(
      `@tesseract.js-data/${code}/4.0.0_best_int/${code}.traineddata.gz`,
    );
  } catch {
    return null;
  }
}

/** The codes in the setting whose `@tesseract.js-data/<code>` package is not installed. */
export function missingOcrLanguages(languages: string): string[] {
  return languageCodes(languages).filter((code) => !languageFile(code));
}
