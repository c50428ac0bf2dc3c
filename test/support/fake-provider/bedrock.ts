import { crc32 } from 'node:zlib';
import { anthropic } from './anthropic.ts';
import { picture, piecesOf, toolResult, type Piece, type Said, type Wire } from './wire.ts';

const STRING_HEADER = 7;

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
const withChecksum = (...parts: Buffer[]) => Buffer.concat([...parts, uint32(crc32(Buffer.concat(parts)))]);

/** One message of AWS's binary event stream. */
function frame(eventType: string, payload: object): Buffer {
  const headers = Buffer.concat(
    Object.entries({ ':message-type': 'event', ':event-type': eventType }).map(([name, value]) =>
      Buffer.from([name.length, ...Buffer.from(name), STRING_HEADER, 0, value.length, ...Buffer.from(value)]),
    ),
  );
  const body = Buffer.from(JSON.stringify(payload));
  const prelude = withChecksum(uint32(16 + headers.length + body.length), uint32(headers.length));
  return withChecksum(prelude, headers, body);
}

const contentType = 'application/vnd.amazon.eventstream';
const refusals = {
  error: (_: number, message: string) => ({ message }),
  overflow: () => 'Input is too long for requested model.',
};

export const claudeOnBedrock: Wire = {
  ...anthropic,
  ...refusals,
  format: 'bedrock-anthropic',
  path: /\/model\/(?<model>.+)\/invoke(?<stream>-with-response-stream)?$/,
  framing: {
    contentType,
    encode: (event) => frame('chunk', { bytes: Buffer.from(JSON.stringify(event)).toString('base64') }),
  },
};

function readPart(part: any): Piece | Piece[] {
  if (part.image) return picture(`image/${part.image.format}`, part.image.source.bytes);
  if (part.toolResult) return toolResult(piecesOf(part.toolResult.content, readPart));
  return part.text ? { text: part.text } : [];
}

const stopReason = ({ call, endedBy }: Said) =>
  ({ length: 'max_tokens', filter: 'content_filtered' })[endedBy] ?? (call ? 'tool_use' : 'end_turn');
const usageOf = ({ usage: { input, output } = { input: 1, output: 1 } }: Said) => ({
  inputTokens: input,
  outputTokens: output,
  totalTokens: input + output,
});
const toolUseEvents = ({ id, name, input }: Said['call']) => [
  { contentBlockStart: { contentBlockIndex: 1, start: { toolUse: { toolUseId: id, name } } } },
  { contentBlockDelta: { contentBlockIndex: 1, delta: { toolUse: { input: JSON.stringify(input) } } } },
  { contentBlockStop: { contentBlockIndex: 1 } },
];

export const bedrockConverse: Wire = {
  ...refusals,
  format: 'bedrock-converse',
  path: /\/model\/(?<model>.+)\/converse(?<stream>-stream)?$/,
  read: ({ system, messages, toolConfig }) => ({
    messages: [{ role: 'system', content: system }, ...messages].map(({ role, content }) => ({
      role,
      pieces: piecesOf(content, readPart),
    })),
    tools: (toolConfig?.tools ?? []).map(({ toolSpec }) => toolSpec.name),
  }),
  whole: (said) => ({
    output: { message: { role: 'assistant', content: [{ text: said.text }] } },
    stopReason: stopReason(said),
    usage: usageOf(said),
  }),
  open: () => [],
  delta: (text) => ({ contentBlockDelta: { contentBlockIndex: 0, delta: { text } } }),
  close: (said) => [
    { contentBlockStop: { contentBlockIndex: 0 } },
    ...(said.call ? toolUseEvents(said.call) : []),
    { messageStop: { stopReason: stopReason(said) } },
    { metadata: { usage: usageOf(said) } },
  ],
  objection: ({ toolResults, tools }) =>
    toolResults.length > 0 && tools.length === 0
      ? 'The toolConfig field must be defined when using toolUse.'
      : undefined,
  framing: { contentType, encode: (event) => frame(...(Object.entries(event)[0] as [string, object])) },
};
