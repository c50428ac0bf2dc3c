import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { init, type Methods } from '@embedpdf/pdfium';

/** PDFium's C functions as WASM exports them. The package's own wrappers cost many times what most calls do. */
type CFunctions = Record<keyof Methods | 'malloc' | 'free', (...args: number[]) => number>;

export interface Pdfium {
  c: CFunctions;
  /** These views are replaced when the memory grows, so never keep one across a call. */
  heap: Pick<EmscriptenModule, 'HEAPU8' | 'HEAP32' | 'HEAPF32' | 'HEAPF64'>;
  /** The address of `OUT_BYTES` for calls to write their results to. */
  out: number;
}

export const OUT_BYTES = 64;
/** WASM memory never shrinks: an instance that has grown past this is left to the garbage collector. */
const MAX_KEPT_BYTES = 192 * 1024 * 1024;

// An instance starts with the module, so that a warm parser has one before its first PDF.
// If that fails, `borrowPdfium` tries again and throws the error.
let idle: Pdfium | undefined = await startPdfium().catch(() => undefined);

/** An instance for one document's sole use. */
export async function borrowPdfium(): Promise<Pdfium> {
  const pdfium = idle;
  idle = undefined;
  return pdfium ?? (await startPdfium());
}

export function returnPdfium(pdfium: Pdfium): void {
  if (pdfium.heap.HEAPU8.length <= MAX_KEPT_BYTES) idle = pdfium;
}

async function startPdfium(): Promise<Pdfium> {
  const path = createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm');
  const wasmBinary = new Uint8Array(await readFile(path)).buffer;
  const { pdfium: heap } = await init({ wasmBinary, print: () => undefined, printErr: () => undefined });
  const c = heap.wasmExports as CFunctions;
  c.PDFiumExt_Init();
  return { c, heap, out: c.malloc(OUT_BYTES) };
}

/** One of the floats that the last call wrote to `out`. */
export function outFloat({ heap, out }: Pdfium, index: number): number {
  return heap.HEAPF32[(out >>> 2) + index] ?? 0;
}

export function outInteger({ heap, out }: Pdfium, index: number): number {
  return heap.HEAP32[(out >>> 2) + index] ?? 0;
}

/** The red, green and blue that the last call wrote to `out`, as 0xRRGGBB. */
export function outColour(pdfium: Pdfium): number {
  return (outInteger(pdfium, 0) << 16) | (outInteger(pdfium, 1) << 8) | outInteger(pdfium, 2);
}

export function outDouble({ heap, out }: Pdfium, index: number): number {
  return heap.HEAPF64[(out >>> 3) + index] ?? 0;
}

/** Runs a getter that tells its string's size in bytes when it is given no buffer. */
export function readString({ c, heap }: Pdfium, get: (buffer: number, size: number) => number): string {
  const size = get(0, 0);
  if (size <= 2) return '';
  const buffer = c.malloc(size);
  get(buffer, size);
  const text = Buffer.from(heap.HEAPU8.buffer, buffer, size - 2).toString('utf16le');
  c.free(buffer);
  return text;
}

/** Puts a short dictionary key in `out`, and gives its address. */
export function keyAddress({ heap, out }: Pdfium, key: string): number {
  heap.HEAPU8.set(Buffer.from(`${key}\0`), out);
  return out;
}
