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

const finishReason = ({ call, endedBy }: Said) =>
  ({ length: 'length', filter: 'content_filter' })[endedBy] ?? (call ? 'tool_calls' : 'stop');
const chatUsage = ({ usage }: Said) =>
  usage && { prompt_tokens: usage.input, completion_tokens: usage.output };

/** OpenRouter's way: the text in pieces, and then the signature. */
const reasoningChunks = ({ text, signature }: Said['thinking']) =>
  [...text.split(/(?= )/).map((piece) => ({ text: piece })), { signature }].map((piece) =>
    chunk({ reasoning: piece['text'], reasoning_details: [{ type: 'reasoning.text', index: 0, ...piece }] }),
  );

function chatObjection({ model, body: { messages } }: ModelRequest): string | undefined {
  const followsTool = (_: unknown, index: number) =>
    messages[index].role === 'user' && messages[index - 1]?.role === 'tool';
  if (model.includes('mistral') && messages.some(followsTool))
    return "Unexpected role 'user' after role 'tool'";
  const isUnsigned = ({ tool_calls, reasoning_details }) =>
    tool_calls && !reasoning_details?.some(({ signature }) => signature);
  if (model.startsWith('google/gemini-3') && messages.some(isUnsigned))
    return 'Function call is missing a thought_signature in functionCall parts.';
  return undefined;
}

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
  whole: (said) => ({
    ...envelope,
    object: 'chat.completion',
    choices: [
      {
        index: 0,
        message: { role: 'assistant', content: said.text, tool_calls: toolCalls(said.call) },
        finish_reason: finishReason(said),
      },
    ],
    usage: chatUsage(said),
  }),
  open: ({ thinking }) => [chunk({ role: 'assistant' }), ...(thinking ? reasoningChunks(thinking) : [])],
  delta: (content) => chunk({ content }),
  close: (said, body) => [
    chunk({ tool_calls: toolCalls(said.call) }),
    chunk({}, finishReason(said)),
    ...(said.usage && body.stream_options?.include_usage
      ? [{ ...envelope, choices: [], usage: chatUsage(said) }]
      : []),
    '[DONE]',
  ],
  error: (status, message, code) => ({ error: { message, code: code ?? status } }),
  overflow: (tokens, most) =>
    `This model's maximum context length is ${most} tokens. However, your messages resulted in ${tokens} tokens.`,
  objection: chatObjection,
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

const reasoning = ({ signature }: Said['thinking']) => ({
  type: 'reasoning',
  id: 'reasoning',
  summary: [],
  encrypted_content: signature,
});

const response = ({ text, call, endedBy, usage }: Said) => ({
  ...envelope,
  object: 'response',
  status: endedBy ? 'incomplete' : 'completed',
  incomplete_details: endedBy && {
    reason: { length: 'max_output_tokens', filter: 'content_filter' }[endedBy],
  },
  output: [message(text), ...(call ? [functionCall(call)] : [])],
  usage: { input_tokens: usage?.input ?? 1, output_tokens: usage?.output ?? 1 },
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
  open: ({ thinking }) => [
    { type: 'response.created', response: { ...envelope, status: 'in_progress', output: [] } },
    ...(thinking ? ['added', 'done'].map((stage) => item(stage, 2, reasoning(thinking))) : []),
    item('added', 0, message('')),
  ],
  delta: (delta) => ({
    type: 'response.output_text.delta',
    item_id: 'message',
    output_index: 0,
    content_index: 0,
    delta,
  }),
  close: (said) => [
    item('done', 0, message(said.text)),
    ...(said.call ? ['added', 'done'].map((stage) => item(stage, 1, functionCall(said.call))) : []),
    { type: said.endedBy ? 'response.incomplete' : 'response.completed', response: response(said) },
  ],
  error: (status, message, code) => ({
    type: 'error',
    sequence_number: 0,
    error: { type: 'error', code: code ?? String(status), message },
  }),
  overflow: () =>
    'Your input exceeds the context window of this model. Please adjust your input and try again.',
  objection: ({ body }) =>
    body.store === false && body.input.some?.(({ type }) => type === 'item_reference')
      ? 'Item not found. Items are not persisted when `store` is set to false.'
      : undefined,
};
