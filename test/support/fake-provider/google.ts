import { picture, piecesOf, type Piece, type Said, type Wire } from './wire.ts';

function readPart(part: any): Piece | Piece[] {
  if (part.inlineData) return picture(part.inlineData.mimeType, part.inlineData.data);
  if (!part.functionResponse) return part.text ? { text: part.text } : [];
  const { response, parts } = part.functionResponse;
  const toolResult = typeof response.content === 'string' ? response.content : JSON.stringify(response);
  return [{ toolResult }, ...piecesOf(parts, readPart)];
}

const candidate = (parts: object[], finishReason?: string) => ({
  candidates: [{ content: { role: 'model', parts }, finishReason }],
});

const answer = ({ text, call, endedBy, usage }: Said) => ({
  ...candidate(
    [{ text }, ...(call ? [{ functionCall: { name: call.name, args: call.input } }] : [])],
    { length: 'MAX_TOKENS', filter: 'SAFETY' }[endedBy] ?? 'STOP',
  ),
  usageMetadata: usage && { promptTokenCount: usage.input, candidatesTokenCount: usage.output },
});

export const google: Wire = {
  format: 'google',
  path: /\/models\/(?<model>.+):(?:generateContent|(?<stream>streamGenerateContent))$/,
  read: ({ systemInstruction, contents, tools = [] }) => ({
    messages: [{ ...systemInstruction, role: 'system' }, ...contents].map(({ role, parts }) => ({
      role: role === 'model' ? 'assistant' : role,
      pieces: piecesOf(parts, readPart),
    })),
    tools: tools.flatMap((tool) => tool.functionDeclarations.map(({ name }) => name)),
  }),
  whole: answer,
  open: () => [],
  delta: (text) => candidate([{ text }]),
  close: (said) => [answer({ ...said, text: '' })],
  overflow: (tokens, most) =>
    `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${most}).`,
  error: (code, message) => ({
    error: { code, message, status: code < 500 ? 'INVALID_ARGUMENT' : 'INTERNAL' },
  }),
};
