/** Whose way of telling whether `fake-model` sees. */
export interface Listing {
  style: 'openrouter' | 'ollama' | 'llama.cpp' | 'anthropic';
  sees: boolean;
}

/** The answer to a request such as `GET /v1/models`, or undefined where that server has no such route. */
export function lookUp({ style, sees }: Listing, route: string): object | undefined {
  const models = (details = {}) => ({ object: 'list', data: [{ id: 'fake-model', ...details }] });
  const routes = {
    openrouter: {
      'GET /v1/models': models({ architecture: { input_modalities: sees ? ['text', 'image'] : ['text'] } }),
    },
    ollama: {
      'GET /v1/models': models(),
      'POST /api/show': { capabilities: sees ? ['completion', 'vision'] : ['completion'] },
    },
    'llama.cpp': {
      'GET /v1/models': models(),
      'GET /props': { modalities: { vision: sees, audio: false } },
    },
    anthropic: {
      'GET /v1/models/fake-model': { id: 'fake-model', capabilities: { image_input: { supported: sees } } },
    },
  };
  return routes[style][route];
}
