import type { IncomingHttpHeaders } from 'node:http';

interface SentPicture {
  mimeType: string;
  bytes: Buffer;
}

/** One piece of a message, whatever the format. */
export type Piece = { text: string } | { picture: SentPicture } | { toolResult: string };

interface Contents {
  /** All text but that of tool results. */
  text: string;
  /** With those inside tool results. */
  pictures: SentPicture[];
  toolResults: string[];
}

/** A model call as it arrived. Its own `text`, `pictures` and `toolResults` are those of all its messages. */
export interface ModelRequest extends Contents {
  format: string;
  /** The path and the query. */
  url: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: any;
  model: string;
  stream: boolean;
  system: string;
  /** A message that holds a tool result has the role `tool` in every format. */
  messages: (Contents & { role: string })[];
  tools: string[];
  /** Becomes true if the caller hangs up before the answer is complete. */
  aborted: boolean;
  /** Why it was refused, if it broke one of the provider's rules. The script is not used for it then. */
  objection?: string;
}

export interface Call {
  id: string;
  name: string;
  input: unknown;
}

/** What the model says in one call. */
export interface Said {
  text: string;
  call?: Call;
  /** Reasoning that the provider wants back with the next call, and its signature. */
  thinking?: { text: string; signature: string };
  endedBy?: 'length' | 'filter';
  usage?: { input: number; output: number };
}

/** One provider's wire format. A stream is `open`, `delta` for each word, and `close`. */
export interface Wire {
  format: string;
  path: RegExp;
  read(body: any): { messages: { role: string; pieces: Piece[] }[]; tools: string[] };
  whole(said: Said): object;
  open(said: Said): object[];
  delta(text: string): object;
  close(said: Said, body: any): (object | string)[];
  error(status: number, message: string, code?: string): object;
  /** How it refuses a prompt that is too long. */
  overflow(tokens: number, most: number): string;
  /** The signature of thinking that follows this request. */
  sign?(body: any): string;
  /** Why it refuses the request, if that breaks one of its rules. */
  objection?(request: ModelRequest): string | undefined;
  /** For a stream that is not made of server-sent events. */
  framing?: { contentType: string; encode(event: any): Buffer };
}

export function contentsOf(pieces: Piece[]): Contents {
  return {
    text: pieces.flatMap((piece) => ('text' in piece ? piece.text : [])).join('\n'),
    pictures: pieces.flatMap((piece) => ('picture' in piece ? piece.picture : [])),
    toolResults: pieces.flatMap((piece) => ('toolResult' in piece ? piece.toolResult : [])),
  };
}

/** Reads content that is a string or a list of parts. */
export function piecesOf(content: any, readPart: (part: any) => Piece | Piece[]): Piece[] {
  return typeof content === 'string' ? [{ text: content }] : (content ?? []).flatMap(readPart);
}

export function toolResult(pieces: Piece[]): Piece[] {
  return [{ toolResult: contentsOf(pieces).text }, ...pieces.filter((piece) => 'picture' in piece)];
}

export function picture(mimeType: string, base64 = ''): Piece {
  return { picture: { mimeType, bytes: Buffer.from(base64, 'base64') } };
}
