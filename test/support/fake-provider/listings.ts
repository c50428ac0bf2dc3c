/** Which server is played, and what it tells about the model. */
export interface Listing {
  style: 'openrouter' | 'ollama' | 'llama.cpp' | 'vllm' | 'anthropic';
  sees: boolean;
  /** `fake-model` if left out. */
  model?: string;
  tools?: boolean;
  contextTokens?: number;
  /** Ollama tells the context only of a model that it has loaded. */
  isLoaded?: boolean;
}

/** The answer to a request such as `GET /v1/models`, or undefined where that server has no such route. */
export function lookUp(listing: Listing, route: string): object | undefined {
  const { style, sees, model: id = 'fake-model', tools = true, contextTokens = 131_072 } = listing;
  if (style === 'ollama' && route === 'POST /api/generate') listing.isLoaded = true;
  const models = (details = {}) => ({ object: 'list', data: [{ id, ...details }] });
  const routes = {
    openrouter: {
      'GET /v1/models': models({
        architecture: { input_modalities: sees ? ['text', 'image'] : ['text'] },
        supported_parameters: tools ? ['temperature', 'tools'] : ['temperature'],
        context_length: contextTokens,
      }),
    },
    ollama: {
      'GET /v1/models': models(),
      'POST /api/show': {
        capabilities: ['completion', ...(sees ? ['vision'] : []), ...(tools ? ['tools'] : [])],
        parameters: 'stop "<end_of_turn>"',
        model_info: { 'gemma3.context_length': 131_072 },
      },
      'POST /api/generate': { done: true },
      'GET /api/ps': {
        models: listing.isLoaded ? [{ name: `${id}:latest`, context_length: contextTokens }] : [],
      },
    },
    'llama.cpp': {
      'GET /v1/models': models(),
      'GET /props': {
        modalities: { vision: sees, audio: false },
        default_generation_settings: { n_ctx: contextTokens },
      },
    },
    vllm: { 'GET /v1/models': models({ max_model_len: contextTokens }) },
    anthropic: {
      [`GET /v1/models/${id}`]: {
        id,
        capabilities: { image_input: { supported: sees } },
        max_input_tokens: contextTokens,
      },
    },
  };
  return routes[style][route];
}
