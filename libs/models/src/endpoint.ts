import { ModelError, type Environment, type Model } from './model.ts';

/** Where a model is called, and as whom. */
export interface Endpoint {
  baseUrl: string;
  modelId: string;
  /** Empty for a server that needs none. */
  apiKey: string;
  /** The variable that should hold the key, when it does not. */
  missingKey: string | null;
}

const HOSTED: Partial<Record<Model['provider'], { baseUrl: string; apiKeyEnv: string }>> = {
  openai: { baseUrl: 'https://api.openai.com/v1', apiKeyEnv: 'OPENAI_API_KEY' },
  anthropic: { baseUrl: 'https://api.anthropic.com/v1', apiKeyEnv: 'ANTHROPIC_API_KEY' },
  google: {
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    apiKeyEnv: 'GOOGLE_GENERATIVE_AI_API_KEY',
  },
};

export function endpointOf(model: Model, env: Environment): Endpoint {
  const hosted = HOSTED[model.provider];
  const baseUrl = model.baseUrl ?? hosted?.baseUrl;
  if (!baseUrl) throw new ModelError(`The model "${model.name}" has no address to call`);
  const keyName = model.apiKeyEnv ?? hosted?.apiKeyEnv;
  const apiKey = (keyName && env[keyName]) ?? '';
  // A server of one's own may need no key, unless the settings name one.
  const needsKey = model.apiKeyEnv !== undefined || model.baseUrl === undefined;
  return {
    baseUrl: baseUrl.replace(/\/$/, ''),
    modelId: model.model ?? model.name,
    apiKey,
    missingKey: keyName && needsKey && !apiKey ? keyName : null,
  };
}
