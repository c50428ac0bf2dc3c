// A host that keeps its own messages and calls its own model. Attache has only the files.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import {
  generateId,
  isStepCount,
  pipeUIMessageStreamToResponse,
  streamText,
  toUIMessageStream,
  type UIMessage,
} from 'ai';
import { AttacheClient, AttacheError, AttacheHost } from 'attache/client';
import { withAttachments } from 'attache/client/ai-sdk';
import express, { type ErrorRequestHandler } from 'express';

const {
  ATTACHE_URL: baseUrl = 'http://127.0.0.1:3000',
  SERVICE_KEY: serviceKey = '',
  MODEL_URL: modelUrl = 'http://127.0.0.1:11434/v1',
  MODEL: modelName = 'qwen3-vl',
  MODEL_KEY: apiKey,
  PORT: port = '4000',
} = process.env;

const model = createOpenAICompatible({ name: 'host', baseURL: modelUrl, apiKey })(modelName);

// Your own sign-in says who the user is, and your own database holds their chats. Here there is one of each.
const { token } = await new AttacheHost({ baseUrl, serviceKey }).createSession({ userId: 'example' });
const attache = new AttacheClient({ baseUrl, token });
const id = 'example-chat';
let stored: UIMessage[] = [];

const app = express().use(express.json({ limit: '20mb' }));

// Files may simply come inside the messages. With this, a browser can upload them straight to Attache instead.
app.get('/api/chat', async (_request, response) => {
  const { id: conversationId } = await attache.createConversation({ externalId: id });
  response.json({ baseUrl, token, conversationId, messages: stored });
});

app.post('/api/chat', async (request, response) => {
  const { messages } = request.body as { messages: UIMessage[] };
  const { report, ...prompt } = await withAttachments(attache, { id, messages }, { vision: true });
  const { stream } = streamText({ model, ...prompt, stopWhen: isStepCount(8) });
  await pipeUIMessageStreamToResponse({
    response,
    stream: toUIMessageStream({
      stream,
      originalMessages: messages,
      generateMessageId: generateId,
      // So that your page can tell the user what was cut.
      messageMetadata: ({ part }) => (part.type === 'start' ? { report } : undefined),
      onEnd: (ended) => {
        stored = ended.messages;
      },
    }),
  });
});

const tellRefusal: ErrorRequestHandler = (error, _request, response, next) => {
  if (error instanceof AttacheError) response.status(422).type('text').send(error.message);
  else next(error);
};

app.use(tellRefusal).listen(Number(port), '127.0.0.1', () => console.log(`Listening on port ${port}`));
