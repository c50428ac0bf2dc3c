import { endpointOf } from './endpoint.ts';
import { ModelError, type Environment, type Model, type SdkModel } from './model.ts';
import { patientFetch } from './patient-fetch.ts';
import { anthropic, bedrock, google, vertex } from './providers/native.ts';
import { azure, openAi, openAiCompatible } from './providers/openai.ts';
import type { Connect, Connection } from './providers/connection.ts';

// The SDK prints its warnings, and some of them quote the request.
globalThis.AI_SDK_LOG_WARNINGS = false;

const PROVIDERS: Record<Exclude<Model['provider'], 'external'>, Connect> = {
  openai: openAi,
  'openai-compatible': openAiCompatible,
  azure,
  anthropic,
  google,
  bedrock,
  vertex,
};

/** A model for the AI SDK. Its provider's package is loaded at its first call. */
export function createLanguageModel(model: Model, env: Environment, server: Connection['server']): SdkModel {
  if (model.provider === 'external') throw new ModelError(`Only the host calls the model "${model.name}"`);
  const connect = PROVIDERS[model.provider];
  const endpoint = endpointOf(model, env);
  let connected: Promise<SdkModel> | undefined;
  const load = async () => {
    const { missingKey, baseUrl, apiKey, query } = endpoint;
    if (missingKey) throw new ModelError(`${missingKey} is not set`, { code: `missing_${missingKey}` });
    const options = { baseURL: baseUrl, apiKey, fetch: await patientFetch(query) };
    return connect({ model, endpoint, env, options, server });
  };
  return {
    specificationVersion: 'v4',
    provider: model.provider,
    modelId: endpoint.modelId,
    // The SDK downloads every URL that it thinks the model cannot fetch for itself.
    supportedUrls: { '*': [/^/] },
    doGenerate: async (call) => (await (connected ??= load())).doGenerate(call),
    doStream: async (call) => (await (connected ??= load())).doStream(call),
  };
}
