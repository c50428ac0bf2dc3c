/** What a provider has told about a model. A field is absent where it does not say. */
export interface Told {
  sees?: boolean | undefined;
  tools?: boolean | undefined;
  contextTokens?: number | undefined;
  /** Ollama settles a model's context only when it loads the model. Until then `contextTokens` is its least. */
  isContextGuessed?: boolean;
  server?: 'ollama' | 'openrouter' | 'llama.cpp' | 'vllm' | undefined;
}

/** What a model can do, by its settings and by what its provider says. */
export interface Abilities {
  sees: boolean;
  tools: boolean;
  /** For the prompt and the answer together. Undefined where nobody has said. */
  contextTokens: number | undefined;
  /** The server drops the start of a prompt that is too long, where others refuse it. */
  truncatesSilently: boolean;
}
