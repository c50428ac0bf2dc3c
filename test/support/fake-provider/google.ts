import { picture, piecesOf, type Call, type Piece, type Wire } from './wire.ts';

function readPart(part: any): Piece | Piece[] {
  if (part.inlineData) return picture(part.inlineData.mimeType, part.inlineData.data);
  if (!part.functionResponse) return part.text ? { text: part.text } : [];
  const { response, parts } = part.functionResponse;
  const toolResult = typeof response.content === 'string' ? response.content : JSON.stringify(response);
  return [{ toolResult }, ...piecesOf(parts, readPart)];
}

const answer = (text: string, call?: Call, finishReason?: string) => ({
  candidates: [
    {
      content: {
        role: 'model',
        parts: [{ text }, ...(call ? [{ functionCall: { name: call.name, args: call.input } }] : [])],
      },
      finishReason,
    },
  ],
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
  whole: (text, call) => answer(text, call, 'STOP'),
  open: [],
  delta: (text) => answer(text),
  close: (_, call) => [answer('', call, 'STOP')],
  error: (code, message) => ({
    error: { code, message, status: code < 500 ? 'INVALID_ARGUMENT' : 'INTERNAL' },
  }),
};
