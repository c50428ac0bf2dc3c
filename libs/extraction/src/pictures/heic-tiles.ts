import { Worker } from 'node:worker_threads';
import { scriptUrl } from '../script-url.ts';
import type { Canvas, Grid, HeifPicture } from './heif-picture.ts';

/** A smaller picture is decoded before a second thread could start. */
const FEWEST_PIXELS_TO_SHARE = 2_000_000;

/** The positions in `TileWork.counts`. */
const [TAKEN, DRAWN] = [0, 1];

/** A picture's file and its place in that file, and the canvas in shared memory that it is drawn on. */
export interface Drawing {
  file: Uint8Array;
  index: number;
  canvas: Canvas;
}

export interface TileWork extends Drawing {
  grid: Grid;
  /** How many tiles the threads have taken, and how many they have drawn. */
  counts: Int32Array;
}

/**
 * A phone stores a photo as a grid of tiles, which two threads can decode side by side. Resolves with false if the
 * picture has no such grid, or if any tile could not be drawn.
 */
export async function drawTiles(
  picture: HeifPicture,
  drawing: Drawing,
  hasSpareCore: boolean,
): Promise<boolean> {
  const { grid } = picture;
  const { width, height } = drawing.canvas;
  const tiles = grid.columns * grid.rows;
  const coversPicture =
    grid.left + grid.columns * grid.tileWidth >= width && grid.top + grid.rows * grid.tileHeight >= height;
  if (tiles < 2 || !coversPicture) return false;

  const work: TileWork = { ...drawing, grid, counts: new Int32Array(new SharedArrayBuffer(8)) };
  const isDone = () => Atomics.load(work.counts, DRAWN) === tiles;
  const helper = hasSpareCore && width * height >= FEWEST_PIXELS_TO_SHARE ? startHelper(work) : undefined;
  drawFreeTiles(picture, work);
  if (!isDone()) await helper?.ended;
  void helper?.thread.terminate();
  return isDone();
}

/** Draws the tiles that no other thread has taken. It stops at one that cannot be decoded. */
export function drawFreeTiles(picture: HeifPicture, { canvas, grid, counts }: TileWork): void {
  const tiles = grid.columns * grid.rows;
  try {
    for (let tile; (tile = Atomics.add(counts, TAKEN, 1)) < tiles;) {
      picture.drawTile(canvas, grid, tile);
      Atomics.add(counts, DRAWN, 1);
    }
  } catch {
    Atomics.store(counts, TAKEN, tiles);
  }
}

function startHelper(work: TileWork) {
  const thread = new Worker(scriptUrl('pictures/heic-helper'), { workerData: work });
  // If the helper fails, the count of drawn tiles shows whether any is missing.
  const ended = new Promise((resolve) =>
    thread.on('message', resolve).on('error', resolve).on('exit', resolve),
  );
  return { thread, ended };
}
