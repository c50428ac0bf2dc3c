import { inspect } from 'node:util';
import { jest } from '@jest/globals';
import { generateText, jsonSchema, stepCountIs, streamText } from 'ai';
import { formatParts, renderView } from '#prompt';
import { pictureFile } from '../../../test/fixtures/prompt.ts';
import { picture, stream, useRegistry } from '../../../test/support/model-registry.ts';
import { classifyFailure, ModelError, ModelRegistry } from './index.ts';

const { fake, setUp } = useRegistry();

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
  ['openai', 'openai-responses'],
  ['openai-compatible', 'openai-chat'],
  ['anthropic', 'anthropic'],
  ['google', 'google'],
  ['azure', 'openai-responses'],
  ['bedrock', 'bedrock-converse'],
  ['bedrock claude', 'bedrock-anthropic'],
  ['vertex', 'google'],
  ['vertex claude', 'vertex-anthropic'],
])('%s', (provider, format) => {
  const isCloud = /azure|bedrock|vertex/.test(provider);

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
    [{ status: 413, message: 'Too large' }, 'too_large'],
    [{ status: 402, message: 'Pay first' }, 'account'],
    [{ status: 500, message: 'image input is not supported' }, 'no_images'],
    // Bedrock has frames of its own for errors in a stream, which the fake does not write.
    ...(provider.startsWith('bedrock')
      ? []
      : [
          [{ status: 400, message: 'Invalid image', inStream: true }, 'refused'],
          [
            { status: 400, message: 'Model does not support images.', inStream: true, text: 'Well' },
            'no_images',
          ],
        ]),
  ])('classifies %j', async (reply: any, cause) => {
    fake.script(reply);
    const { errors } = await stream(setUp(provider).language());
    expect(classifyFailure(errors[0])).toMatchObject({ status: reply.status, cause });
  });

  test('its overflow is recognised', async () => {
    fake.contextTokens = 10;
    const { errors } = await stream(setUp(provider).language(), { prompt: 'word '.repeat(20) });
    expect(classifyFailure(errors[0])).toMatchObject({ status: 400, cause: 'overflow' });
  });

  test.each([
    ['length', 'length'],
    ['filter', 'content-filter'],
  ] as const)('tells its usage, and an end by %s', async (endedBy, finishReason) => {
    fake.script({ text: 'The total is 1,2', endedBy, usage: { input: 70, output: 9 } });
    const result = streamText({ model: setUp(provider).language(), prompt: 'Hi' });
    expect(await result.finishReason).toBe(finishReason);
    expect(await result.usage).toMatchObject({ inputTokens: 70, outputTokens: 9 });
  });

  test('a missing key fails the call, and nothing is sent', async () => {
    const { errors } = await stream(setUp(provider, {}, {}).language());
    expect(errors).toMatchObject([{ name: 'ModelError', message: 'KEY is not set' }]);
    expect(classifyFailure(errors[0]).cause).toBe('name_or_key');
    expect(fake.requests).toEqual([]);
  });

  // Without a key, a cloud's package would look for credentials elsewhere.
  if (isCloud) return;

  test("a server of one's own needs no key", async () => {
    expect((await stream(setUp(provider, { apiKeyEnv: undefined }, {}).language())).errors).toEqual([]);
  });

  test('leaves a URL to the provider', async () => {
    const url = `${fake.url}/picture.png`;
    const content = [{ type: 'file', mediaType: 'image/png', data: new URL(url) }];
    await generateText({ model: setUp(provider).language(), messages: [{ role: 'user', content }] });
    expect(fake.requests[0].raw).toContain(url);
    expect(fake.lookups).not.toContain('GET /picture.png');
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
