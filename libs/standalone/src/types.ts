/** A path, a `file:` URL, or a file's bytes. */
export type ExtractInput = string | URL | Uint8Array | ArrayBuffer | Blob;

export interface ExtractOptions {
  /** The type is told from the content. The extension only tells apart plain texts, such as CSV and Markdown. */
  filename?: string | undefined;
  /** The most characters of text to read. `Infinity` reads the whole file. Without it, HISTORY_CHARS: 60,000. */
  budget?: number | undefined;
  /** What `prompt` calls the file. Without it, `file-1`. */
  resourceId?: string | undefined;
}

export interface ExtractWarning {
  code: 'damaged' | 'hidden_content' | 'tracked_changes' | 'encoding_guessed' | 'not_read';
  /** A sentence for the file's owner. */
  detail: string;
}

/** What is known of a file, or of a member of a mail or a zip. */
export interface FileFacts {
  resourceId: string;
  /** For a member, the `resourceId` of the mail or zip that holds it. */
  parentId?: string;
  filename: string;
  kind: 'text' | 'pdf' | 'document' | 'sheet' | 'image' | 'mail' | 'archive';
  mimeType: string;
  sizeBytes: number;
  contentSha256: string;
  /** Pages, slides or sheets, in a file that has them. */
  pages: number | null;
  /** The pages that draw something but have no text, such as scans. They are not read by OCR. */
  pixelPages: number[];
  /** For plain text. */
  encoding: string | null;
  /** This and the next two are for a picture. */
  width: number | null;
  height: number | null;
  frames: number | null;
  warnings: ExtractWarning[];
  textChars: number;
  /** Whether the file holds more text than the budget. */
  truncated: boolean;
  /** Whether the file is only pixels, with no text. */
  pixels: boolean;
  text: string;
}

export interface Extracted extends FileFacts {
  /** The path as it was given, or else the name. */
  file: string;
  /** Always null, as a failure is thrown. `attache extract --json` prints a failure's code here. */
  error: null;
  /** What a model would be given: the text with its labels and notes. */
  prompt: string;
  /** The files inside a mail or a zip, at any depth. */
  members?: FileFacts[];
}
