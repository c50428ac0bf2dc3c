interface Box {
  x0: number;
  x1: number;
}

export interface Word {
  text: string;
  /** From 0 to 100. */
  confidence: number;
  bbox: Box;
}

/** A line of text that Tesseract found, measured in pixels. The names are those of tesseract.js. */
export interface Line {
  text: string;
  confidence: number;
  words: Word[];
  /** The height of the baseline at the line's two ends. */
  baseline: { y0: number; y1: number };
  rowAttributes: { rowHeight: number };
}

/** Tesseract's numbers for how to read a picture: by first looking for columns, or as one block of text. */
export const Mode = { columns: '3', block: '6' } as const;
export type Mode = (typeof Mode)[keyof typeof Mode];

/** Gives the lines of text in an image file. */
export type ReadLines = (image: Buffer, mode: Mode) => Promise<Line[]>;
