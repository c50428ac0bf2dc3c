import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

interface Chardetng {
  memory: { buffer: ArrayBuffer };
  __wbindgen_malloc: (length: number) => number;
  detect: (resultAt: number, bytesAt: number, length: number) => void;
}

/** Node's types leave this global out. */
declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Chardetng };
};

const IMPORTS = {
  './chardetng_wasm_bg.js': {
    __wbindgen_throw() {
      throw new Error('chardetng failed');
    },
  },
};

const require = createRequire(import.meta.url);
let compiled: object | undefined;

/**
 * Asks chardetng, the detector of Firefox, for the encoding of some text that ends on a whole character.
 * The package's own loader is for bundlers: in Node it needs an experimental feature, and prints a warning.
 */
export function guessEncoding(bytes: Uint8Array): string {
  compiled ??= new WebAssembly.Module(
    readFileSync(require.resolve('chardetng-wasm/dist/chardetng_wasm_bg.wasm')),
  );
  const { memory, __wbindgen_malloc: allocate, detect } = new WebAssembly.Instance(compiled, IMPORTS).exports;
  const [resultAt, bytesAt] = [allocate(8), allocate(bytes.length)];
  new Uint8Array(memory.buffer).set(bytes, bytesAt);
  detect(resultAt, bytesAt, bytes.length);
  const heap = Buffer.from(memory.buffer);
  const nameAt = heap.readUInt32LE(resultAt);
  const name = heap.toString('latin1', nameAt, nameAt + heap.readUInt32LE(resultAt + 4));
  // Browsers decode what they call GBK as GB18030, which contains it.
  return name === 'GBK' ? 'gb18030' : name;
}
