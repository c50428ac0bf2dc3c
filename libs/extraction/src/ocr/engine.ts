import type { ReadLines } from './line.ts';
import { type NativeTesseract, readNatively } from './native-engine.ts';
import { readWithWasm } from './wasm-engine.ts';

export interface OcrSettings {
  /** Such as `eng` or `fra+eng`. */
  languages: string;
  tesseract?: NativeTesseract;
}

/**
 * The Tesseract program is about twice as fast as its WebAssembly build, which is always there. The program reads
 * with its own data, so it is used only for English: other languages come from the packages that the user installed.
 */
export function chooseEngine({ languages, tesseract }: OcrSettings): ReadLines {
  let native = languages === 'eng' ? tesseract : undefined;
  return async (image, mode) => {
    const lines = native && (await readNatively(native, image, mode));
    if (lines) return lines;
    native = undefined;
    return readWithWasm(languages, image, mode);
  };
}
