export interface OutlineItem {
  title: string;
  /** From 1. */
  level: number;
  page: number | null;
  offset: number;
}

/** What helps a reader to find their way in a file. */
export interface Guide {
  outline: readonly OutlineItem[];
  /** The number printed on each page, or '' where none is known. Empty if all match their positions. */
  pageLabels: readonly string[];
}
