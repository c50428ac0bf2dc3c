import { picture, piecesOf, toolResult, type Call, type Piece, type Wire } from './wire.ts';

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

const usage = { input_tokens: 1, output_tokens: 1 };
const envelope = { id: 'answer', type: 'message', role: 'assistant', model: 'fake-model', usage };
const stop = (call?: Call) => ({ stop_reason: call ? 'tool_use' : 'end_turn', stop_sequence: null });

const toolUseEvents = (call: Call) => [
  { type: 'content_block_start', index: 1, content_block: { type: 'tool_use', ...call, input: {} } },
  {
    type: 'content_block_delta',
    index: 1,
    delta: { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
  },
  { type: 'content_block_stop', index: 1 },
];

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
  whole: (text, call) => ({
    ...envelope,
    ...stop(call),
    content: [{ type: 'text', text }, ...(call ? [{ type: 'tool_use', ...call }] : [])],
  }),
  open: [
    { type: 'message_start', message: { ...envelope, content: [] } },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
  ],
  delta: (text) => ({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } }),
  close: (_, call) => [
    { type: 'content_block_stop', index: 0 },
    ...(call ? toolUseEvents(call) : []),
    { type: 'message_delta', delta: stop(call), usage },
    { type: 'message_stop' },
  ],
  error: (status, message) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? 'api_error', message },
  }),
};
