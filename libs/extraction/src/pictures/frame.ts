import type { Sharp } from 'sharp';

/** One frame of an animation, page of a scan or tile of a long screenshot. */
export interface Frame {
  /** The upright size. For a tile, it is that of the whole screenshot. */
  width: number;
  height: number;
  /** How many frames, pages or tiles the file has. */
  frames: number;
  isTiled?: boolean;
  /** The frame's pixels, turned upright. With a spare core, a decoder may use a second thread. */
  open(hasSpareCore?: boolean): Sharp | Promise<Sharp>;
}
