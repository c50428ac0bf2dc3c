import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { jsonSchema, stepCountIs } from 'ai';
import { FakeProvider } from '../../../../test/support/fake-provider/index.ts';
import { stream, useRegistry } from '../../../../test/support/model-registry.ts';
import { askToCache, classifyFailure } from '../index.ts';

const { fake, setUp } = useRegistry();
const withTool = {
  tools: { look: { inputSchema: jsonSchema({ type: 'object', properties: {} }), execute: () => 'Found it' } },
  stopWhen: stepCountIs(2),
};
const answered = { text: 'OK', errors: [] };

describe('OpenAI', () => {
  test('its newest model gets tools and its own reasoning back, and nothing is stored', async () => {
    fake.script({ thinking: 'Hmm', tool: 'look' });
    expect(await stream(setUp('openai', { model: 'gpt-6-astra' }).language(), withTool)).toEqual(answered);
    const sent = { store: false, include: ['reasoning.encrypted_content'] };
    expect(fake.requests.map(({ body }) => body)).toMatchObject([sent, sent]);
    expect(fake.requests[1].body.input).toContainEqual(
      expect.objectContaining({ encrypted_content: 'signed call_1' }),
    );
  });

  test('a proxy without Responses is called through Chat Completions, and asked only once', async () => {
    fake.isOldProxy = true;
    const { language } = setUp('openai');
    expect([await stream(language()), await stream(language())]).toEqual([answered, answered]);
    expect(fake.requests.at(-1).format).toBe('openai-chat');
    expect(fake.lookups.filter((route) => route.endsWith('/responses'))).toHaveLength(1);
  });

  test('so is a model whose settings say so, and a server that is known to be another', async () => {
    await stream(setUp('openai', { api: 'chat' }).language());
    fake.listing = { style: 'ollama', sees: false };
    await stream(setUp('openai').language());
    expect(fake.requests.map(({ format }) => format)).toEqual(['openai-chat', 'openai-chat']);
  });
});

describe('Azure', () => {
  test.each(['azure', 'openai', 'openai-compatible'])(
    'its classic address works with %s',
    async (provider) => {
      for (const route of ['', '/chat/completions']) {
        const baseUrl = `${fake.url}/openai/deployments/mine${route}?api-version=2025-01-01-preview`;
        expect(await stream(setUp(provider, { baseUrl }).language())).toEqual(answered);
        expect(fake.requests.at(-1)).toMatchObject({
          url: '/openai/deployments/mine/chat/completions?api-version=2025-01-01-preview',
          headers: { 'api-key': 'the-key' },
        });
      }
    },
  );

  test.each(['', '/', '/openai', '/openai/v1/'])(
    'the address of a resource, ending in "%s"',
    async (path) => {
      await stream(setUp('azure', { baseUrl: fake.url + path }).language());
      expect(fake.requests).toMatchObject([{ url: '/openai/v1/responses', body: { store: false } }]);
    },
  );
});

test('Bedrock signs with access keys when it has no API key', async () => {
  const env = { AWS_ACCESS_KEY_ID: 'the-id', AWS_SECRET_ACCESS_KEY: 'the-secret' };
  await stream(setUp('bedrock', { apiKeyEnv: undefined, region: 'eu-west-1' }, env).language());
  expect(fake.requests[0].headers.authorization).toMatch(/Credential=the-id\/\d+\/eu-west-1\/bedrock/);
});

describe("Claude's thinking", () => {
  const rewriting = {
    ...withTool,
    prepareStep: ({ stepNumber }) => ({ instructions: `Step ${stepNumber}` }),
  };

  test.each([
    ['anthropic', 'claude-opus-5-5'],
    ['anthropic', 'claude-fable-5-1'],
    ['anthropic', 'a-gateways-name'],
    ['bedrock', 'us.anthropic.claude-sonnet-5-5'],
    ['vertex', 'claude-sonnet-5-5@20261001'],
  ])('survives a changed history on %s %s', async (provider, model) => {
    fake.script({ thinking: 'Hmm', tool: 'look' });
    expect(await stream(setUp(provider, { model }).language(), rewriting)).toEqual(answered);
  });

  test.each(['claude-sonnet-4-20250514', 'claude-3-7-sonnet-latest', 'claude-haiku-4-5'])(
    '%s is not sent an option that it does not know',
    async (model) => {
      await stream(setUp('anthropic', { model }).language());
      expect(fake.requests[0].body.thinking).toBeUndefined();
    },
  );
});

test('OpenRouter gets its reasoning details back, put together', async () => {
  fake.script({ thinking: 'Let me look', tool: 'look' });
  const { language } = setUp('openai-compatible', { model: 'google/gemini-3-pro' });
  expect(await stream(language(), withTool)).toEqual(answered);
  expect(fake.requests[1].body.messages[1].reasoning_details).toEqual([
    { type: 'reasoning.text', index: 0, text: 'Let me look', signature: 'signed call_1' },
  ]);
});

test('a server that refuses to count tokens is asked without', async () => {
  fake.isOldProxy = true;
  expect(await stream(setUp('openai-compatible').language())).toEqual(answered);
});

test("Ollama gets a message's texts as one part", async () => {
  fake.listing = { style: 'ollama', sees: false };
  const content = ['The file', 'The question'].map((text) => ({ type: 'text', text }));
  await stream(setUp('openai-compatible').language(), { prompt: [{ role: 'user', content }] });
  expect(fake.requests[0].body.messages).toEqual([{ role: 'user', content: 'The file\nThe question' }]);
});

test.each(['bedrock', 'openai-compatible'])(
  'a last call without tools keeps their results: %s',
  async (provider) => {
    fake.listing = { style: 'ollama', sees: false };
    fake.script({ tool: 'look' });
    const prepareStep = ({ stepNumber }) => (stepNumber === 1 ? { toolChoice: 'none' } : {});
    expect(await stream(setUp(provider).language(), { ...withTool, prepareStep })).toEqual(answered);
    expect(fake.requests[1]).toMatchObject({ tools: [], text: expect.stringContaining('Found it') });
  },
);

test.each([
  ['anthropic', {}, '"cache_control":{"type":"ephemeral"}'],
  ['bedrock claude', {}, '"text":"Hello","cache_control":{"type":"ephemeral"}'],
  ['vertex claude', {}, '"text":"Hello","cache_control":{"type":"ephemeral"}'],
  ['openai-compatible', { model: 'anthropic/claude' }, '"cache_control":{"type":"ephemeral"}'],
  ['azure', {}, '"prompt_cache_key":"chat-1"'],
  ['openai', {}, '"prompt_cache_key":"chat-1"'],
])('%s is asked to cache a prompt only when the caller asks', async (provider, settings, sent) => {
  fake.listing = { style: 'openrouter', sees: true, model: 'anthropic/claude' };
  await stream(setUp(provider, settings).language(), { providerOptions: askToCache('chat-1') });
  await stream(setUp(provider, settings).language());
  expect(fake.requests.map(({ raw }) => raw.includes(sent))).toEqual([true, false]);
});

test("a call has none of Node's own time limits", async () => {
  const limits: unknown[] = [];
  const note = ({ request }: any) => limits.push([request.headersTimeout, request.bodyTimeout]);
  subscribe('undici:request:create', note);
  await stream(setUp('google').language()).finally(() => unsubscribe('undici:request:create', note));
  expect(limits).toEqual([[0, 0]]);
});

test('a server that is down is unreachable', async () => {
  const gone = await FakeProvider.start();
  await gone.close();
  const { errors } = await stream(setUp('google', { baseUrl: gone.url }).language());
  expect(classifyFailure(errors[0])).toEqual({ cause: 'unreachable', code: 'ECONNREFUSED' });
});
