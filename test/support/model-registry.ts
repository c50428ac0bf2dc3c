// For the specs of libs/models, which call the fake provider without a server in between.
import { jest } from '@jest/globals';
import { streamText } from 'ai';
import { ModelRegistry } from '#models';
import { FakeProvider } from './fake-provider/index.ts';

export const picture = { bytes: Buffer.from('some pixels'), mimeType: 'image/png' };

export function useRegistry() {
  const fake = new FakeProvider();
  beforeAll(() => fake.listen());
  afterAll(() => fake.close());
  afterEach(() => {
    fake.reset();
    jest.restoreAllMocks();
  });

  /** `name` is a provider, followed by " claude" for a cloud's Claude. */
  function setUp(name: string, settings = {}, env: any = { KEY: 'the-key' }) {
    const [provider, claude] = name.split(' ');
    const main: any = {
      ...fake.modelSettings(provider),
      ...(claude && { model: 'anthropic.claude-sonnet-5-5' }),
      apiKeyEnv: 'KEY',
      tools: true,
      replay: 'text',
      ...settings,
    };
    const registry = new ModelRegistry({ models: { main }, defaultModel: 'main', visionModel: 'main' }, env);
    const model = registry.resolve(null);
    return {
      registry,
      model,
      sees: () => registry.sees(model),
      abilities: () => registry.abilities(model),
      language: () => registry.languageModel(model),
    };
  }
  return { fake, setUp };
}

export async function stream(model, options = {}) {
  const errors: unknown[] = [];
  const onError = ({ error }) => void errors.push(error);
  const result = streamText({ model, prompt: 'Hello', maxRetries: 0, onError, ...options });
  return { text: (await Array.fromAsync(result.textStream)).join(''), errors };
}
