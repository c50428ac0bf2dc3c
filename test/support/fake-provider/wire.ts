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
}

export interface Call {
  id: string;
  name: string;
  input: unknown;
}

/** One provider's wire format. A stream is `open`, `delta` for each word, and `close`. */
export interface Wire {
  format: string;
  path: RegExp;
  read(body: any): { messages: { role: string; pieces: Piece[] }[]; tools: string[] };
  whole(text: string, call?: Call): object;
  open: object[];
  delta(text: string): object;
  close(text: string, call?: Call): (object | string)[];
  error(status: number, message: string): object;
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
