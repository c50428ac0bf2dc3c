import type { Environment, Model } from './model.ts';

/** Where a model is called, and with which key. */
export interface Endpoint {
  /** Without its query. Undefined where the provider's package makes the address from a region. */
  baseUrl: string | undefined;
  /** The query of the configured address, such as Azure's `api-version`. It goes with every request. */
  query: URLSearchParams;
  modelId: string;
  /** Empty where none is needed. */
  apiKey: string;
  /** The variable that should hold the key, when it does not. */
  missingKey: string | null;
}

const DEFAULTS: Partial<Record<Model['provider'], { baseUrl?: string; apiKeyEnv: string }>> = {
  openai: { baseUrl: 'https://api.openai.com/v1', apiKeyEnv: 'OPENAI_API_KEY' },
  anthropic: { baseUrl: 'https://api.anthropic.com/v1', apiKeyEnv: 'ANTHROPIC_API_KEY' },
  google: {
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    apiKeyEnv: 'GOOGLE_GENERATIVE_AI_API_KEY',
  },
  azure: { apiKeyEnv: 'AZURE_API_KEY' },
  bedrock: { apiKeyEnv: 'AWS_BEARER_TOKEN_BEDROCK' },
};

export function endpointOf(model: Model, env: Environment): Endpoint {
  const defaults = DEFAULTS[model.provider];
  const address = model.baseUrl ?? defaults?.baseUrl;
  const url = address === undefined ? undefined : new URL(address);
  const keyName = model.apiKeyEnv ?? defaults?.apiKeyEnv;
  const apiKey = (keyName && env[keyName]) ?? '';
  return {
    // Consoles show the address of one route, and people paste it whole.
    baseUrl: url && url.origin + url.pathname.replace(/(\/chat\/completions|\/responses)?\/?$/, ''),
    query: url?.searchParams ?? new URLSearchParams(),
    modelId: model.model ?? model.name,
    apiKey,
    missingKey: keyName && !apiKey && needsKey(model, env) ? keyName : null,
  };
}

function needsKey({ provider, apiKeyEnv, baseUrl }: Model, env: Environment): boolean {
  if (apiKeyEnv !== undefined || provider === 'azure') return true;
  if (provider === 'bedrock') return !env.AWS_ACCESS_KEY_ID;
  // A server of one's own may need no key.
  return baseUrl === undefined;
}

/** Splits Azure's classic address, which names a deployment and serves only Chat Completions. */
export function azureDeployment(baseUrl = ''): { root: string; deployment: string } | undefined {
  const [, root, deployment] = /^(.+\/openai)\/deployments\/([^/]+)$/.exec(baseUrl) ?? [];
  return root && deployment ? { root, deployment } : undefined;
}
