import { inspect } from 'node:util';
import { jest } from '@jest/globals';
import { generateText, jsonSchema, stepCountIs, streamText } from 'ai';
import { formatParts, renderView } from '#prompt';
import { pictureFile } from '../../../test/fixtures/prompt.ts';
import { FakeProvider } from '../../../test/support/fake-provider/index.ts';
import { classifyFailure, ModelError, ModelRegistry } from './index.ts';

const picture = { bytes: Buffer.from('some pixels'), mimeType: 'image/png' };
let fake: FakeProvider;

beforeAll(async () => (fake = await FakeProvider.start()));
afterAll(() => fake.close());
afterEach(() => {
  fake.reset();
  jest.restoreAllMocks();
});

function setUp(provider, settings = {}, env: any = { KEY: 'the-key' }) {
  const main = {
    ...fake.modelSettings(provider),
    apiKeyEnv: 'KEY',
    tools: true,
    replay: 'text',
    ...settings,
  };
  const registry = new ModelRegistry({ models: { main }, defaultModel: 'main', visionModel: 'main' }, env);
  const model = registry.resolve(null);
  return { registry, sees: () => registry.sees(model), language: () => registry.languageModel(model) };
}

async function stream(model, options = {}) {
  const errors: unknown[] = [];
  const onError = ({ error }) => void errors.push(error);
  const result = streamText({ model, prompt: 'Hello', maxRetries: 0, onError, ...options });
  return { text: (await Array.fromAsync(result.textStream)).join(''), errors };
}

test('an unknown name resolves to the default model, and an external model is never called', async () => {
  const external = { provider: 'external', tools: true, replay: 'text' };
  const registry = new ModelRegistry({ models: { a: external, b: external }, defaultModel: 'b' }, {});
  const names = ['a', 'removed', 'constructor', null].map((name) => registry.resolve(name).name);
  expect(names).toEqual(['a', 'b', 'b', 'b']);
  expect([registry.has('a'), registry.has('constructor'), registry.canDescribe]).toEqual([
    true,
    false,
    false,
  ]);
  expect(await registry.sees(registry.resolve('a'))).toBe(false);
  expect(() => registry.languageModel(registry.resolve('a'))).toThrow(ModelError);
});

describe.each([
  ['openai', 'openai-chat'],
  ['openai-compatible', 'openai-chat'],
  ['anthropic', 'anthropic'],
  ['google', 'google'],
])('%s', (provider, format) => {
  test('streams an answer, with its key and without warnings', async () => {
    const warn = jest.spyOn(process, 'emitWarning');
    fake.script({ text: 'Good day to you' });
    const result = await stream(setUp(provider).language(), { instructions: 'Be brief.', topK: 1, seed: 1 });
    expect(result).toEqual({ text: 'Good day to you', errors: [] });
    expect(fake.requests).toMatchObject([{ format, system: 'Be brief.', messages: [{ text: 'Hello' }] }]);
    expect(Object.values(fake.requests[0].headers).join()).toContain('the-key');
    expect(warn).not.toHaveBeenCalled();
  });

  test('streams the start of an answer before its end is there', async () => {
    const hold = fake.hold();
    fake.script({ text: 'One two', hold });
    let text = '';
    for await (const piece of streamText({ model: setUp(provider).language(), prompt: 'Hi' }).textStream) {
      text += piece;
      hold.release();
    }
    expect(text).toBe('One two');
  });

  test("sends a tool's picture as a picture, never as text", async () => {
    const value = [
      { type: 'text', text: 'Page 1' },
      {
        type: 'file',
        mediaType: 'image/png',
        data: { type: 'data', data: picture.bytes.toString('base64') },
      },
    ];
    const view = {
      inputSchema: jsonSchema({ type: 'object', properties: { page: { type: 'number' } } }),
      execute: jest.fn(() => 'done'),
      toModelOutput: () => ({ type: 'content', value }),
    };
    fake.script({ tool: 'view', input: { page: 1 } }, { text: 'Seen' });
    const result = await stream(setUp(provider).language(), { tools: { view }, stopWhen: stepCountIs(2) });
    expect(result).toEqual({ text: 'Seen', errors: [] });
    expect(view.execute.mock.calls[0][0]).toEqual({ page: 1 });
    expect(fake.requests[1]).toMatchObject({ tools: ['view'], toolResults: ['Page 1'], pictures: [picture] });
  });

  test('describes a picture', async () => {
    fake.script({ text: ' TOTAL 12.50\n' });
    expect(await setUp(provider).registry.describe(picture)).toBe('TOTAL 12.50');
    expect(fake.requests[0].pictures).toEqual([picture]);
    expect(fake.requests[0].text).toContain('First transcribe');
  });

  test('a failed or empty description tells only its status', async () => {
    fake.script({ status: 400, message: 'confidential' }, { text: ' ' });
    const { registry } = setUp(provider);
    const error = await registry.describe(picture).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'ModelError', status: 400 });
    expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(/confidential|transcribe/);
    await expect(registry.describe(picture)).rejects.toThrow('no description');
  });

  test.each([
    [{ status: 413, message: 'Too large' }, false],
    [{ status: 500, message: 'image input is not supported' }, true],
    [{ status: 400, message: 'Invalid image', inStream: true }, false],
    [{ status: 400, message: 'Model does not support images.', inStream: true, text: 'Well' }, true],
  ])('classifies %j', async (reply, takesNoImages) => {
    fake.script(reply);
    const { errors } = await stream(setUp(provider).language());
    expect(classifyFailure(errors[0])).toMatchObject({ status: reply.status, takesNoImages });
  });

  test('a missing key fails the call, and nothing is sent', async () => {
    const { errors } = await stream(setUp(provider, {}, {}).language());
    expect(errors).toMatchObject([{ name: 'ModelError', message: 'KEY is not set' }]);
    expect(fake.requests).toEqual([]);
  });

  test("a server of one's own needs no key", async () => {
    expect((await stream(setUp(provider, { apiKeyEnv: undefined }, {}).language())).errors).toEqual([]);
  });

  test('leaves a URL to the provider', async () => {
    const url = `${fake.url}/picture.png`;
    const content = [{ type: 'file', mediaType: 'image/png', data: new URL(url) }];
    await generateText({ model: setUp(provider).language(), messages: [{ role: 'user', content }] });
    expect(fake.requests[0].raw).toContain(url);
    expect(fake.lookups).toEqual([]);
  });
});

test.each([
  ['google', 'gemini-2.5-flash', ['user', 'assistant', 'tool']],
  ['google', 'gemini-3-pro-preview', ['user', 'assistant', 'tool']],
  ['openai-compatible', 'qwen3-vl', ['user', 'assistant', 'tool', 'user']],
  ['openai-compatible', 'mistral-medium-latest', ['user', 'assistant', 'tool', 'assistant', 'user']],
])(
  '%s gives %s one result for a viewed picture, in an order that it takes',
  async (provider, model, roles) => {
    const value = formatParts('ai-sdk', renderView(pictureFile('r1'), 1, picture));
    const view = {
      inputSchema: jsonSchema({ type: 'object' }),
      execute: () => 'done',
      toModelOutput: () => ({ type: 'content', value }),
    };
    fake.script({ tool: 'view' }, { text: 'Seen' });
    await stream(setUp(provider, { model }).language(), { tools: { view }, stopWhen: stepCountIs(2) });
    expect(fake.requests[1].messages.map(({ role }) => role)).toEqual(roles);
    expect(fake.requests[1]).toMatchObject({
      toolResults: [expect.stringContaining('r1')],
      pictures: [picture],
    });
  },
);

describe('whether a model sees', () => {
  const later = (ms: number) => jest.spyOn(Date, 'now').mockReturnValue(Date.now() + ms);

  test.each([
    ['openai-compatible', 'openrouter'],
    ['openai-compatible', 'ollama'],
    ['openai-compatible', 'llama.cpp'],
    ['openai', 'openrouter'],
    ['anthropic', 'anthropic'],
  ])('%s asks %s', async (provider, style) => {
    for (const sees of [true, false]) {
      fake.listing = { style, sees };
      expect(await setUp(provider).sees()).toBe(sees);
    }
  });

  test('the setting wins, and nothing is asked', async () => {
    fake.listing = { style: 'openrouter', sees: true };
    expect(await setUp('openai-compatible', { vision: false }).sees()).toBe(false);
    expect(fake.lookups).toEqual([]);
  });

  test('callers share one request, and its answer outlasts an outage', async () => {
    fake.listing = { style: 'openrouter', sees: true };
    const { sees } = setUp('openai-compatible', { model: 'fake-model:nitro' });
    expect([...(await Promise.all([sees(), sees()])), await sees()]).toEqual([true, true, true]);
    expect(fake.lookups).toEqual(['GET /v1/models']);
    fake.listing = null;
    later(3_600_000);
    expect(await sees()).toBe(true);
    expect(fake.lookups.length).toBeGreaterThan(1);
  });

  test('unknown means no, but only briefly', async () => {
    const { sees } = setUp('openai-compatible');
    expect(await sees()).toBe(false);
    fake.listing = { style: 'ollama', sees: true };
    expect(await sees()).toBe(false);
    later(11_000);
    expect(await sees()).toBe(true);
  });
});
