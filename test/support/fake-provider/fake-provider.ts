import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { anthropic, claudeOnVertex } from './anthropic.ts';
import { bedrockConverse, claudeOnBedrock } from './bedrock.ts';
import { google } from './google.ts';
import { lookUp, type Listing } from './listings.ts';
import { openAiChat, openAiResponses } from './openai.ts';
import { answer, sendJson, type Hold, type Reply } from './reply.ts';
import { tokensOf, truncateAsOllama } from './tokens.ts';
import { contentsOf, type ModelRequest, type Wire } from './wire.ts';

type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

const WIRES = [
  openAiChat,
  openAiResponses,
  anthropic,
  google,
  claudeOnVertex,
  claudeOnBedrock,
  bedrockConverse,
];
const OK: Reply = { text: 'OK' };

/** A loopback server that stands in for every provider: it records model calls and answers from a script. */
export class FakeProvider {
  /** The model calls, oldest first. */
  requests: ModelRequest[] = [];
  /** Every other request, as `GET /v1/models`. */
  lookups: string[] = [];
  /** Answers calls once the script has run out. */
  otherwise: Step = OK;
  listing: Listing | null = null;
  /** A longer prompt is refused in the provider's own words. A listing's context has the same effect. */
  contextTokens = Infinity;
  /** Plays a proxy that knows no Responses, and no `stream_options` either. */
  isOldProxy = false;
  url = '';

  private steps: Step[] = [];
  private holds: Hold[] = [];
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else sendJson(response, 418, { error: { message: `The fake provider failed: ${error}` } });
    });
  });

  static async start(): Promise<FakeProvider> {
    const fake = new FakeProvider();
    await fake.listen();
    return fake;
  }

  async listen(): Promise<void> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** An entry for `MODELS` that points here. */
  modelSettings(provider = 'openai-compatible') {
    return { provider, model: 'fake-model', baseUrl: `${this.url}/v1` };
  }

  /** Each step answers one call. The SDK retries a 429 or 5xx twice: set `otherwise` for one that lasts. */
  script(...steps: Step[]): void {
    this.steps.push(...steps);
  }

  hold(): Hold {
    const [reached, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const wait = () => {
      reached.resolve();
      return released.promise;
    };
    const hold = { reached: reached.promise, release: released.resolve, wait };
    this.holds.push(hold);
    return hold;
  }

  reset(): void {
    for (const hold of this.holds) hold.release();
    Object.assign(this, { requests: [], lookups: [], steps: [], holds: [], otherwise: OK, listing: null });
    Object.assign(this, { contextTokens: Infinity, isOldProxy: false });
  }

  async close(): Promise<void> {
    this.reset();
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const raw = await readText(incoming);
    const path = new URL(incoming.url, this.url).pathname;
    const wire = WIRES.find((candidate) => candidate.path.test(path));
    if (!wire || (this.isOldProxy && wire === openAiResponses)) {
      const route = `${incoming.method} ${path}`;
      this.lookups.push(route);
      const found = this.listing && lookUp(this.listing, route);
      return sendJson(response, found ? 200 : 404, found ?? { error: { message: 'Not found' } });
    }
    const read = (body: any): ModelRequest => ({
      ...readRequest(wire, path, body),
      raw,
      url: incoming.url,
      headers: incoming.headers,
      aborted: false,
    });
    const most = this.listing?.contextTokens ?? this.contextTokens;
    const sent = read(JSON.parse(raw));
    const isTruncated = this.listing?.style === 'ollama' && tokensOf(sent) > most;
    const request = isTruncated
      ? read(truncateAsOllama(sent.body, (body) => tokensOf(read(body)) <= most))
      : sent;
    const callId = `call_${this.requests.push(request)}`;
    response.on('close', () => (request.aborted = !response.writableEnded));

    request.objection = wire.objection?.(request) ?? this.objection(wire, request, most);
    const step = request.objection
      ? { status: 400, message: request.objection }
      : (this.steps.shift() ?? this.otherwise);
    await answer(response, wire, typeof step === 'function' ? await step(request) : step, request, callId);
  }

  private objection(wire: Wire, request: ModelRequest, mostTokens: number): string | undefined {
    if (this.listing?.tools === false && request.tools.length > 0)
      return `${request.model} does not support tools`;
    if (this.isOldProxy && request.body.stream_options)
      return 'Unrecognized request argument: stream_options';
    if (mostTokens === Infinity) return undefined;
    const tokens = tokensOf(request);
    return tokens > mostTokens ? wire.overflow(tokens, mostTokens) : undefined;
  }
}

function readRequest(wire: Wire, path: string, body: any) {
  const { model, stream } = wire.path.exec(path).groups ?? body;
  const { messages: all, tools } = wire.read(body);
  const system = all.filter(({ role }) => role === 'system' || role === 'developer');
  const messages = all.filter((message) => !system.includes(message));
  return {
    format: wire.format,
    body,
    model,
    stream: Boolean(stream),
    tools,
    system: contentsOf(system.flatMap(({ pieces }) => pieces)).text,
    messages: messages.map(({ role, pieces }) => {
      const contents = contentsOf(pieces);
      return { role: contents.toolResults.length ? 'tool' : role, ...contents };
    }),
    ...contentsOf(messages.flatMap(({ pieces }) => pieces)),
  };
}
