/** Something that a file's text lacks or may have wrong. `detail` is a sentence, which may quote the file. */
export interface FileWarning {
  code: string;
  detail: string;
}

/** What a prompt needs to know of a ready file, short of its text and pixels. */
export interface PromptFile {
  resourceId: string;
  filename: string;
  kind: 'image' | 'pdf' | 'sheet' | 'document' | 'text' | 'link';
  mimeType: string | null;
  sizeBytes: number | null;
  contentSha256: string | null;
  pages: number | null;
  /** A PDF's pages that have no text layer. */
  pixelPages: readonly number[];
  /** The pages whose description or OCR is in the text; `[1]` for a described picture. */
  standInPages: readonly number[];
  width: number | null;
  height: number | null;
  frames: number | null;
  /** The length of the file's excerpt. */
  textChars: number;
  truncated: boolean;
  pixels: boolean;
  uri: string | null;
  rehydratable: boolean;
  warnings?: readonly FileWarning[];
  /** Whether the user took the file out of the chat. A prompt then says so, and nothing else about it. */
  removed?: boolean;
}

export interface HistoryMessage<File extends PromptFile = PromptFile> {
  id: string;
  role: 'user' | 'assistant' | 'notice';
  /** The JavaScript `length` of its text; 0 when the host keeps the text. */
  textChars: number;
  files: readonly File[];
}

export interface PromptSettings {
  limits: {
    historyChars: number;
    contextChars: number;
    maxScanPages: number;
    maxPictures: number;
    maxRequestMb: number;
  };
  model: {
    sees: boolean;
    tools: boolean;
    replay: 'text' | 'descriptor';
    /** Counts only where it is below the limit of the same name. */
    contextChars?: number;
    instructions?: string;
  };
}

/** What a model can do about something that was left out. */
export type Abilities = Pick<PromptSettings['model'], 'sees' | 'tools'>;

export interface Picture {
  bytes: Uint8Array;
  mimeType: 'image/jpeg' | 'image/png';
}

/** A piece of a message or tool result, in no provider's shape. */
export type Part = { type: 'text'; text: string } | ({ type: 'picture'; page: number } & Picture);

/** What the model was given of one file. */
export interface FileReport {
  resourceId: string;
  /** A file that goes as both text and pixels counts as `text`. */
  sentAs: 'text' | 'pixels' | 'descriptor';
  /** The file's own characters, without our labels. */
  chars: number;
  /** Whether the file holds more text than that. */
  truncated: boolean;
  /** Pages and frames that are only pixels, and that the model got neither as a picture nor as text. */
  pagesNotShown: number[];
  /** The pages whose text is in the prompt, in whole or in part. */
  pages: number[];
  /** The pages that go as pixels. A plain picture is its own page 1. */
  pagesShown: number[];
  warnings: FileWarning[];
}

export interface ToolDefinition {
  name: string;
  description: string;
  /** A JSON schema of type `object`. */
  inputSchema: Record<string, unknown>;
}
