import type { Excerpt, Guide, LoadedPassage, PictureAddress, Span } from '#excerpt';

/** Something that a file's text lacks or may have wrong. `detail` is a sentence, which may quote the file. */
export interface FileWarning {
  code: string;
  detail: string;
}

/** What a prompt needs to know of a ready file, short of its text and pixels. */
export interface PromptFile {
  resourceId: string;
  filename: string;
  kind: 'image' | 'pdf' | 'sheet' | 'document' | 'text' | 'mail' | 'archive' | 'link';
  mimeType: string | null;
  sizeBytes: number | null;
  contentSha256: string | null;
  pages: number | null;
  /** A PDF's pages that have no text layer. */
  pixelPages: readonly number[];
  /** The pages whose description or OCR is in the text; `[1]` for a described picture. */
  transcribedPages: readonly number[];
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
  /** Set for a member of a mail or an archive. */
  parentId?: string | null;
}

export interface ChosenSpan extends Span {
  /** About how many characters into the span it matches best. A span that is too long is cut around this. */
  focus: number;
}

/** What OCR read in a `[Picture N]`. */
export interface ChosenPictureText {
  picture: number;
  chars: number;
}

/** What a message's words chose of one of its files. It holds positions only, and none of the file's text. */
export interface FileChoice {
  /** From 0 to 1: how well the file matches, compared with the message's best file. */
  match: number;
  /** Best first. With none, the file is read from its start. */
  passages: ChosenSpan[];
  /** Best first. */
  figures: PictureAddress[];
  /** Best first. Only for a model that cannot see. */
  pictureTexts?: ChosenPictureText[];
  /**
   * How much of the file was searched. `excerpt` is all that the message needed. With `start` the rest was still
   * being read, and with `unreadable` it could not be.
   */
  searched: 'whole' | 'excerpt' | 'start' | 'unreadable';
}

/** By resource id. It is kept with its message, so that the message renders to the same bytes in later turns. */
export type Choice = Record<string, FileChoice>;

export interface HistoryMessage<File extends PromptFile = PromptFile> {
  id: string;
  role: 'user' | 'assistant' | 'notice';
  /** The JavaScript `length` of its text; 0 when the host keeps the text. */
  textChars: number;
  files: readonly File[];
  choice?: Choice | null | undefined;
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
  /** Set once a provider has refused a request that had figures. */
  withoutFigures?: boolean;
}

/** What a model can do about something that was left out. */
export type Abilities = Pick<PromptSettings['model'], 'sees' | 'tools'>;

export interface Picture {
  bytes: Uint8Array;
  mimeType: 'image/jpeg' | 'image/png';
}

/** A piece of a message or tool result, in no provider's shape. */
export type Part =
  | { type: 'text'; text: string }
  | ({ type: 'picture'; page: number; picture?: number | undefined } & Picture);

/** Hands over what the plan said to load. */
export interface Loaded<File extends PromptFile = PromptFile> {
  /** Undefined when the host keeps the text. */
  text(messageId: string): string | undefined;
  excerpt(file: File): Excerpt | undefined;
  passage(file: File, span: Span): LoadedPassage | undefined;
  guide(file: File): Guide | undefined;
  /** What OCR read in the file's pictures, by their numbers. */
  pictureTexts(file: File): ReadonlyMap<number, string> | undefined;
  /** Undefined when its bytes are missing or altered: the model is then told so. */
  picture(file: File, address: PictureAddress): Picture | undefined;
}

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
  /** Set if only the file's start could be searched for the message, as the rest was still being read. */
  stillReading?: boolean;
}

export interface ToolDefinition {
  name: string;
  description: string;
  /** A JSON schema of type `object`. */
  inputSchema: Record<string, unknown>;
}
