import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { MainModule } from 'libheif-js/libheif-wasm/libheif.js';
import { ExtractionError } from '../extraction-error.ts';

/** Rows of 8-bit RGB or RGBA pixels, with nothing between them. */
export interface Canvas {
  pixels: Uint8Array;
  width: number;
  height: number;
  channels: 3 | 4;
}

/** How a picture is divided into tiles, once it is upright. The first tile may begin outside the picture. */
export interface Grid {
  columns: number;
  rows: number;
  tileWidth: number;
  tileHeight: number;
  left: number;
  top: number;
}

// These numbers are from libheif's C header.
const RGB_COLOURSPACE = 1;
const INTERLEAVED_CHROMA = { 3: 10, 4: 11 };
const INTERLEAVED_CHANNEL = 10;
const ERROR_BYTES = 12;
const TILING_BYTES = 72;
const DEFAULT_OPTIONS = 0;
const TURN = Buffer.from('irot').readInt32BE();
const MIRROR = Buffer.from('imir').readInt32BE();
const LEFT_TO_RIGHT = 1;

type Sides = [left: number, top: number, right: number, bottom: number];

let library: MainModule | undefined;

/** The package's own entry point decodes the same WebAssembly from base64, which is slower. */
function loadLibrary(): MainModule {
  const require = createRequire(import.meta.url);
  const start = require('libheif-js/libheif-wasm/libheif.js') as (options: unknown) => MainModule;
  return start({ wasmBinary: readFileSync(require.resolve('libheif-js/libheif-wasm/libheif.wasm')) });
}

/** One picture of a HEIC file. It calls libheif's C functions, as the JavaScript wrapper cannot decode one tile. */
export class HeifPicture implements Disposable {
  readonly #heif = (library ??= loadLibrary());
  readonly #held = new DisposableStack();
  readonly #error = this.#allocate(ERROR_BYTES);
  /** libheif writes each call's result here. A tiling is the largest result. */
  readonly #result = this.#allocate(TILING_BYTES);
  readonly #context = this.#held.adopt(this.#heif._heif_context_alloc(), (it) =>
    this.#heif._heif_context_free(it),
  );
  readonly #handle: number;

  constructor(file: Uint8Array, index: number) {
    try {
      this.#handle = this.#open(file, index);
    } catch (error) {
      this.#held.dispose();
      throw error;
    }
  }

  get size(): { width: number; height: number } {
    return {
      width: this.#heif._heif_image_handle_get_width(this.#handle),
      height: this.#heif._heif_image_handle_get_height(this.#handle),
    };
  }

  get grid(): Grid {
    const { columns, rows, tileWidth, tileHeight } = this.#tiling('upright');
    const [left, top] = this.#overhang();
    return { columns, rows, tileWidth, tileHeight, left: -left, top: -top };
  }

  drawWhole(canvas: Canvas): void {
    this.#heif._heif_decode_image(...this.#decoding(canvas));
    this.#drawDecoded(canvas, { left: 0, top: 0, width: canvas.width, height: canvas.height });
  }

  /** Tiles count from 0, row by row. */
  drawTile(canvas: Canvas, grid: Grid, tile: number): void {
    const [column, row] = [tile % grid.columns, Math.floor(tile / grid.columns)];
    this.#heif._heif_image_handle_decode_image_tile(...this.#decoding(canvas), column, row);
    const { tileWidth: width, tileHeight: height } = grid;
    this.#drawDecoded(canvas, {
      left: grid.left + column * width,
      top: grid.top + row * height,
      width,
      height,
    });
  }

  [Symbol.dispose](): void {
    this.#held.dispose();
  }

  #open(file: Uint8Array, index: number): number {
    const [heif, context] = [this.#heif, this.#context];
    const fileAt = this.#allocate(file.length);
    this.#memory.set(file, fileAt);
    heif._heif_context_read_from_memory_without_copy(
      this.#error,
      context,
      fileAt,
      file.length,
      DEFAULT_OPTIONS,
    );
    this.#check();
    const idsAt = this.#allocate(4 * (index + 1));
    const count = heif._heif_context_get_list_of_top_level_image_IDs(context, idsAt, index + 1);
    if (index >= count) throw new ExtractionError('unreadable');
    heif._heif_context_get_image_handle(
      this.#error,
      context,
      this.#numberAt(idsAt + 4 * index),
      this.#result,
    );
    this.#check();
    return this.#held.adopt(this.#numberAt(this.#result), (it) => heif._heif_image_handle_release(it));
  }

  #tiling(how: 'stored' | 'upright') {
    this.#heif._heif_image_handle_get_image_tiling(
      this.#error,
      this.#handle,
      Number(how === 'upright'),
      this.#result,
    );
    this.#check();
    const field = (position: number) => this.#numberAt(this.#result + 4 * position);
    const [columns, rows, tileWidth, tileHeight] = [field(1), field(2), field(3), field(4)];
    return { columns, rows, tileWidth, tileHeight, width: field(5), height: field(6) };
  }

  /**
   * How far the tiles reach past each side of the picture, once it is cropped, turned and mirrored as its file asks.
   * libheif reports this too, but its answer is wrong for a turned picture, such as any upright photo from a phone.
   */
  #overhang(): Sides {
    const heif = this.#heif;
    const item = [this.#context, heif._heif_image_handle_get_item_id(this.#handle)] as const;
    const stored = this.#tiling('stored');
    let [across, down] = [stored.columns * stored.tileWidth, stored.rows * stored.tileHeight];
    let [left, top, right, bottom] = [0, 0, across - stored.width, down - stored.height];
    const count = heif._heif_item_get_transformation_properties(...item, 0, 0);
    const editsAt = this.#allocate(4 * (count + 1));
    heif._heif_item_get_transformation_properties(...item, editsAt, count);
    for (let position = 0; position < count; position++) {
      const edit = [...item, this.#numberAt(editsAt + 4 * position)] as const;
      const type = heif._heif_item_get_property_type(...edit);
      if (type === TURN) {
        for (
          let degrees = heif._heif_item_get_property_transform_rotation_ccw(...edit);
          degrees > 0;
          degrees -= 90
        )
          [left, top, right, bottom, across, down] = [top, right, bottom, left, down, across];
      } else if (type === MIRROR) {
        if (heif._heif_item_get_property_transform_mirror(...edit) === LEFT_TO_RIGHT)
          [left, right] = [right, left];
        else [top, bottom] = [bottom, top];
      } else {
        const at: Sides = [this.#result, this.#result + 4, this.#result + 8, this.#result + 12];
        heif._heif_item_get_property_transform_crop_borders(
          ...edit,
          across - left - right,
          down - top - bottom,
          ...at,
        );
        left += this.#numberAt(at[0]);
        top += this.#numberAt(at[1]);
        right += this.#numberAt(at[2]);
        bottom += this.#numberAt(at[3]);
      }
    }
    return [left, top, right, bottom];
  }

  #decoding({ channels }: Canvas) {
    const chroma = INTERLEAVED_CHROMA[channels];
    return [this.#error, this.#handle, this.#result, RGB_COLOURSPACE, chroma, DEFAULT_OPTIONS] as const;
  }

  /** Copies the image that was just decoded onto the canvas, without the parts that lie outside it. */
  #drawDecoded(
    canvas: Canvas,
    { left, top, width, height }: Record<'left' | 'top' | 'width' | 'height', number>,
  ) {
    this.#check();
    const heif = this.#heif;
    const image = this.#numberAt(this.#result);
    try {
      const hasSize =
        heif._heif_image_get_width(image, INTERLEAVED_CHANNEL) === width &&
        heif._heif_image_get_height(image, INTERLEAVED_CHANNEL) === height;
      if (!hasSize) throw new ExtractionError('unreadable');
      const plane = heif._heif_image_get_plane_readonly2(image, INTERLEAVED_CHANNEL, this.#result);
      const stride = this.#numberAt(this.#result);
      const x = Math.max(0, left);
      const rowBytes = (Math.min(canvas.width, left + width) - x) * canvas.channels;
      for (let y = Math.max(0, top); rowBytes > 0 && y < Math.min(canvas.height, top + height); y++) {
        const from = plane + (y - top) * stride + (x - left) * canvas.channels;
        canvas.pixels.set(
          this.#memory.subarray(from, from + rowBytes),
          (y * canvas.width + x) * canvas.channels,
        );
      }
    } finally {
      heif._heif_image_release(image);
    }
  }

  /** The library replaces this array whenever its memory grows. */
  get #memory(): Uint8Array {
    return this.#heif.HEAPU8 as Uint8Array;
  }

  #numberAt(address: number): number {
    return new DataView(this.#memory.buffer).getUint32(address, true);
  }

  #allocate(bytes: number): number {
    const address = this.#heif._malloc(bytes);
    if (!address) throw new ExtractionError('too_large');
    return this.#held.adopt(address, (it) => this.#heif._free(it));
  }

  #check(): void {
    if (this.#numberAt(this.#error) !== 0) throw new ExtractionError('unreadable');
  }
}
