export type Kind = 'image' | 'pdf' | 'sheet' | 'document' | 'text' | 'mail' | 'archive';

export type Format =
  | ('png' | 'jpeg' | 'webp' | 'heic' | 'gif' | 'avif' | 'tiff' | 'bmp' | 'svg')
  | 'pdf'
  | ('xlsx' | 'xlsb' | 'xls' | 'ods' | 'csv' | 'tsv')
  | ('docx' | 'doc' | 'pptx' | 'ppt' | 'odt' | 'odp' | 'rtf' | 'epub' | 'html')
  | ('eml' | 'msg' | 'zip')
  | ('markdown' | 'text');

/** A local file whose type is known. */
export interface Source {
  path: string;
  format: Format;
  /** Set for the formats that are plain text. */
  encoding: string | null;
  /** Stands for the file's bytes, if they never change. A parser that gets them again may then reuse its work. */
  contentId?: string;
}

/** Past these a file fails as `too_large`. */
export interface Limits {
  megapixels: number;
  unzippedBytes: number;
}
