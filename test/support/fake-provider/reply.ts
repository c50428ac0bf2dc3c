import type { ServerResponse } from 'node:http';
import type { ModelRequest, Said, Wire } from './wire.ts';

/** What the script says to one model call. */
export interface Reply extends Pick<Said, 'endedBy' | 'usage'> {
  text?: string;
  /** Signed reasoning, before any text. */
  thinking?: string;
  /** Calls this tool with `input`, after any text. */
  tool?: string;
  input?: unknown;
  /** Fails with this status and `message`. */
  status?: number;
  message?: string;
  code?: string;
  /** Cuts the connection after the text. */
  breaksOff?: boolean;
  /** Sends the failure inside a 200 stream, after any text. */
  inStream?: boolean;
  /** Waits after the first word of a stream, or before any other answer. */
  hold?: Hold;
}

export interface Hold {
  /** Resolves once an answer is waiting here. */
  reached: Promise<void>;
  release(): void;
  wait(): Promise<void>;
}

export async function answer(
  response: ServerResponse,
  wire: Wire,
  reply: Reply,
  request: ModelRequest,
  callId: string,
) {
  const { text = '', status, hold, endedBy, usage } = reply;
  const call = reply.tool ? { id: callId, name: reply.tool, input: reply.input ?? {} } : undefined;
  const thinking = reply.thinking && {
    text: reply.thinking,
    signature: wire.sign?.(request.body) ?? `signed ${callId}`,
  };
  const said: Said = { text, call, thinking, endedBy, usage };
  const error = status && wire.error(status, reply.message ?? 'Refused', reply.code);
  if (!request.stream || (error && !reply.inStream)) {
    await hold?.wait();
    return sendJson(response, status ?? 200, error || wire.whole(said));
  }

  const { contentType, encode } = wire.framing ?? {
    contentType: 'text/event-stream',
    encode: serverSentEvent,
  };
  const send = (event: any) => response.write(encode(event));
  const words = text ? text.split(/(?= )/).map(wire.delta) : [];
  response.writeHead(200, { 'content-type': contentType }).flushHeaders();
  [...wire.open(said), ...words.slice(0, 1)].forEach(send);
  await hold?.wait();
  words.slice(1).forEach(send);
  if (reply.breaksOff) return response.socket.end();
  (error ? [error] : wire.close(said, request.body)).forEach(send);
  response.end();
}

function serverSentEvent(event: any): string {
  const name = event.type ? `event: ${event.type}\n` : '';
  return `${name}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`;
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
  // Spares tests the seconds that the SDK would wait before a retry.
  response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1' });
  response.end(JSON.stringify(body));
}
