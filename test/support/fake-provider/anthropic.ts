import { createHash } from 'node:crypto';
import {
  picture,
  piecesOf,
  toolResult,
  type Call,
  type ModelRequest,
  type Piece,
  type Said,
  type Wire,
} from './wire.ts';

function readPart(part: any): Piece | Piece[] {
  if (part.type === 'image') return picture(part.source.media_type, part.source.data);
  if (part.type === 'tool_result') return toolResult(piecesOf(part.content, readPart));
  return part.type === 'text' ? { text: part.text } : [];
}

const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

const envelope = { id: 'answer', type: 'message', role: 'assistant', model: 'fake-model' };
const usageOf = ({ usage }: Said) => ({ input_tokens: usage?.input ?? 1, output_tokens: usage?.output ?? 1 });
const stop = ({ call, endedBy }: Said) => ({
  stop_reason: { length: 'max_tokens', filter: 'refusal' }[endedBy] ?? (call ? 'tool_use' : 'end_turn'),
  stop_sequence: null,
});

const block = (index: number, content_block: object, ...deltas: object[]) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
];
const toolUseEvents = (call: Call) =>
  block(
    2,
    { type: 'tool_use', ...call, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
  );
const thinkingEvents = ({ text, signature }: Said['thinking']) =>
  block(
    0,
    { type: 'thinking', thinking: '' },
    { type: 'thinking_delta', thinking: text },
    { type: 'signature_delta', signature },
  );

/** A thinking block is bound to the system prompt, the tools and the messages before it. */
function sign({ system, tools, messages }: any): string {
  const prefix = JSON.stringify([system, tools, messages], (key, value) =>
    key === 'cache_control' ? undefined : value,
  );
  return createHash('sha256').update(prefix).digest('hex');
}

function objection({ body, headers }: ModelRequest): string | undefined {
  const betas = String(headers['anthropic-beta'] ?? body.anthropic_beta);
  if (body.thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block')
    return betas.includes('thinking-binding-controls')
      ? undefined
      : 'thinking.block_binding: Extra inputs are not permitted';
  const isStale = body.messages.some(({ content }, index) =>
    [content]
      .flat()
      .some(
        ({ type, signature }) =>
          type === 'thinking' && signature !== sign({ ...body, messages: body.messages.slice(0, index) }),
      ),
  );
  return isStale
    ? 'Invalid `signature` in `thinking` block. The block is bound to a different conversation.'
    : undefined;
}

export const anthropic: Wire = {
  format: 'anthropic',
  path: /\/messages$/,
  read: ({ system, messages, tools = [] }) => ({
    messages: [{ role: 'system', content: system }, ...messages].map(({ role, content }) => ({
      role,
      pieces: piecesOf(content, readPart),
    })),
    tools: tools.map((tool) => tool.name),
  }),
  whole: (said) => ({
    ...envelope,
    ...stop(said),
    usage: usageOf(said),
    content: [{ type: 'text', text: said.text }, ...(said.call ? [{ type: 'tool_use', ...said.call }] : [])],
  }),
  open: (said) => [
    { type: 'message_start', message: { ...envelope, usage: usageOf(said), content: [] } },
    ...(said.thinking ? thinkingEvents(said.thinking) : []),
    { type: 'content_block_start', index: 1, content_block: { type: 'text', text: '' } },
  ],
  delta: (text) => ({ type: 'content_block_delta', index: 1, delta: { type: 'text_delta', text } }),
  close: (said) => [
    { type: 'content_block_stop', index: 1 },
    ...(said.call ? toolUseEvents(said.call) : []),
    { type: 'message_delta', delta: stop(said), usage: usageOf(said) },
    { type: 'message_stop' },
  ],
  error: (status, message) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? 'api_error', message },
  }),
  overflow: (tokens, most) => `prompt is too long: ${tokens} tokens > ${most} maximum`,
  sign,
  objection,
};

export const claudeOnVertex: Wire = {
  ...anthropic,
  format: 'vertex-anthropic',
  path: /\/(?<model>[^/]+):(?:rawPredict|(?<stream>streamRawPredict))$/,
};
