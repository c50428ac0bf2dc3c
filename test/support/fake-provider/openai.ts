import { picture, piecesOf, toolResult, type Call, type Piece, type Wire } from './wire.ts';

function readPart(part: any): Piece {
  if (!part.image_url) return { text: part.text };
  const [mimeType, base64] = (part.image_url.url ?? part.image_url).replace('data:', '').split(';base64,');
  return picture(mimeType, base64);
}

const envelope = { id: 'answer', model: 'fake-model', created: 1, created_at: 1 };

const chunk = (delta: object, finish_reason: string | null = null) => ({
  ...envelope,
  object: 'chat.completion.chunk',
  choices: [{ index: 0, delta, finish_reason }],
});

const toolCalls = (call?: Call) =>
  call && [
    {
      index: 0,
      id: call.id,
      type: 'function',
      function: { name: call.name, arguments: JSON.stringify(call.input) },
    },
  ];

export const openAiChat: Wire = {
  format: 'openai-chat',
  path: /\/chat\/completions$/,
  read: (body) => ({
    messages: body.messages.map(({ role, content }) => {
      const pieces = piecesOf(content, readPart);
      return { role, pieces: role === 'tool' ? toolResult(pieces) : pieces };
    }),
    tools: (body.tools ?? []).map((tool) => tool.function.name),
  }),
  whole: (content, call) => ({
    ...envelope,
    object: 'chat.completion',
    choices: [
      {
        index: 0,
        message: { role: 'assistant', content, tool_calls: toolCalls(call) },
        finish_reason: call ? 'tool_calls' : 'stop',
      },
    ],
  }),
  open: [chunk({ role: 'assistant' })],
  delta: (content) => chunk({ content }),
  close: (_, call) => [
    chunk({ tool_calls: toolCalls(call) }),
    chunk({}, call ? 'tool_calls' : 'stop'),
    '[DONE]',
  ],
  error: (code, message) => ({ error: { message, code } }),
};

const message = (text: string) => ({
  type: 'message',
  id: 'message',
  role: 'assistant',
  status: 'completed',
  content: [{ type: 'output_text', text, annotations: [] }],
});

const functionCall = ({ id, name, input }: Call) => ({
  type: 'function_call',
  id,
  call_id: id,
  name,
  arguments: JSON.stringify(input),
  status: 'completed',
});

const response = (text: string, call?: Call) => ({
  ...envelope,
  object: 'response',
  status: 'completed',
  output: [message(text), ...(call ? [functionCall(call)] : [])],
  usage: { input_tokens: 1, output_tokens: 1 },
});

const item = (stage: string, index: number, content: object) => ({
  type: `response.output_item.${stage}`,
  output_index: index,
  item: content,
});

export const openAiResponses: Wire = {
  format: 'openai-responses',
  path: /\/responses$/,
  read: ({ instructions, input, tools = [] }) => ({
    messages: [
      { role: 'system', pieces: piecesOf(instructions, readPart) },
      ...(typeof input === 'string' ? [{ role: 'user', content: input }] : input).map((entry) => ({
        role: entry.role ?? 'assistant',
        pieces: entry.output
          ? toolResult(piecesOf(entry.output, readPart))
          : piecesOf(entry.content, readPart),
      })),
    ],
    tools: tools.map((tool) => tool.name),
  }),
  whole: response,
  open: [
    { type: 'response.created', response: { ...envelope, status: 'in_progress', output: [] } },
    item('added', 0, message('')),
  ],
  delta: (delta) => ({
    type: 'response.output_text.delta',
    item_id: 'message',
    output_index: 0,
    content_index: 0,
    delta,
  }),
  close: (text, call) => [
    item('done', 0, message(text)),
    ...(call ? ['added', 'done'].map((stage) => item(stage, 1, functionCall(call))) : []),
    { type: 'response.completed', response: response(text, call) },
  ],
  error: (status, message) => ({
    type: 'error',
    sequence_number: 0,
    error: { type: 'error', code: String(status), message },
  }),
};
