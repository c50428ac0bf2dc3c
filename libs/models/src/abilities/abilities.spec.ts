import { jest } from '@jest/globals';
import { useRegistry } from '../../../../test/support/model-registry.ts';

const { fake, setUp } = useRegistry();
const later = (ms: number) => jest.spyOn(Date, 'now').mockReturnValue(Date.now() + ms);

describe('whether a model sees', () => {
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

  test.each([
    ['openai', 'gpt-4o', true],
    ['openai', 'unheard-of', false],
    ['google', 'gemini-2.5-flash', true],
  ])("the SDK's catalogue tells for %s %s", async (provider, model, sees) => {
    expect(await setUp(provider, { model }).sees()).toBe(sees);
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

describe('its context and tools', () => {
  test.each([
    ['openai-compatible', 'openrouter'],
    ['openai-compatible', 'llama.cpp'],
    ['openai-compatible', 'vllm'],
    ['anthropic', 'anthropic'],
  ] as const)('%s learns the context from %s, unless it is set', async (provider, style) => {
    fake.listing = { style, sees: false, contextTokens: 9000 };
    expect(await setUp(provider).abilities()).toMatchObject({
      contextTokens: 9000,
      truncatesSilently: false,
    });
    expect(await setUp(provider, { contextTokens: 20_000 }).abilities()).toMatchObject({
      contextTokens: 20_000,
    });
  });

  test.each(['openrouter', 'ollama'] as const)('%s tells whether it takes tools', async (style) => {
    for (const tools of [true, false]) {
      fake.listing = { style, sees: false, tools };
      expect(await setUp('openai-compatible', { vision: true }).abilities()).toMatchObject({
        tools,
        sees: true,
      });
    }
  });

  test('Ollama is taken to have its least context until the model is loaded, whatever the setting', async () => {
    fake.listing = { style: 'ollama', sees: false, contextTokens: 32_768 };
    const { registry, model, abilities } = setUp('openai-compatible', { contextTokens: 100_000 });
    expect(await abilities()).toMatchObject({ contextTokens: 4096, truncatesSilently: true });
    await registry.load(model);
    await registry.load(model);
    expect(await abilities()).toMatchObject({ contextTokens: 32_768 });
    expect(fake.lookups.filter((route) => route === 'POST /api/generate')).toHaveLength(1);
  });

  test('what a refusal has shown is kept for a while', async () => {
    const { registry, model, abilities } = setUp('google');
    registry.learn(model, { contextTokens: 8000 });
    registry.learn(model, { tools: false });
    expect(await abilities()).toMatchObject({ contextTokens: 8000, tools: false });
    later(3_600_000);
    expect(await abilities()).toMatchObject({ contextTokens: undefined, tools: true });
  });
});
