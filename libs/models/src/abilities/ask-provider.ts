import { z } from 'zod';
import { azureDeployment, endpointOf, type Endpoint } from '../endpoint.ts';
import type { Environment, Model } from '../model.ts';
import type { Told } from './abilities.ts';
import { askOllama } from './ask-ollama.ts';
import { lookUpWith } from './look-up.ts';

/** For all the requests of one question together: an upload or a turn is waiting. */
const TIMEOUT_MS = 3000;
/** Reading a large model from disk takes this long. The turn that waits for it would have to anyway. */
const LOAD_TIMEOUT_MS = 300_000;

const optional = <Value>(shape: z.ZodType<Value>) => shape.optional().catch(undefined);
const tokens = optional(z.int().positive());

const anthropicModel = z.object({
  capabilities: z.object({ image_input: z.object({ supported: z.boolean() }) }),
  max_input_tokens: tokens,
});
const listing = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      // OpenRouter
      architecture: optional(z.object({ input_modalities: z.array(z.string()) })),
      supported_parameters: optional(z.array(z.string())),
      context_length: tokens,
      // vLLM, Groq and Mistral
      max_model_len: tokens,
      context_window: tokens,
      max_context_length: tokens,
    }),
  ),
});
const llamaCppProps = z.object({
  modalities: z.object({ vision: z.boolean() }),
  default_generation_settings: optional(z.object({ n_ctx: tokens })),
});

/** What the provider says of a model, or undefined when it does not answer. With `loading`, Ollama loads the model, until that signal aborts. */
export async function askProvider(
  model: Model,
  env: Environment,
  loading?: AbortSignal,
): Promise<Told | undefined> {
  const endpoint = endpointOf(model, env);
  const signal = loading
    ? AbortSignal.any([loading, AbortSignal.timeout(LOAD_TIMEOUT_MS)])
    : AbortSignal.timeout(TIMEOUT_MS);
  if (endpoint.missingKey) return undefined;
  if (model.provider === 'anthropic') return askAnthropic(endpoint, signal);
  // The listings of OpenAI and Azure say nothing of use, but a server in their place may.
  const isCompatible =
    model.provider.startsWith('openai') && model.baseUrl && !azureDeployment(endpoint.baseUrl);
  return isCompatible ? askCompatible(endpoint, signal, loading !== undefined) : {};
}

async function askAnthropic({ baseUrl = '', modelId, apiKey }: Endpoint, signal: AbortSignal) {
  const lookUp = lookUpWith({ 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' }, signal);
  const found = await lookUp(`${baseUrl}/models/${encodeURIComponent(modelId)}`, anthropicModel);
  return found && { sees: found.capabilities.image_input.supported, contextTokens: found.max_input_tokens };
}

async function askCompatible(
  endpoint: Endpoint,
  signal: AbortSignal,
  load: boolean,
): Promise<Told | undefined> {
  const { baseUrl = '', modelId, apiKey } = endpoint;
  const lookUp = lookUpWith(apiKey ? { authorization: `Bearer ${apiKey}` } : {}, signal);

  const models = (await lookUp(`${baseUrl}/models`, listing))?.data ?? [];
  // OpenRouter does not list routing variants such as `:nitro`.
  const listed =
    models.find(({ id }) => id === modelId) ?? models.find(({ id }) => modelId.startsWith(`${id}:`));
  if (listed?.architecture) {
    return {
      server: 'openrouter',
      sees: listed.architecture.input_modalities.includes('image'),
      tools: listed.supported_parameters?.includes('tools'),
      contextTokens: listed.context_length,
    };
  }
  if (listed?.max_model_len) return { server: 'vllm', contextTokens: listed.max_model_len };

  const root = baseUrl.replace(/(?<!\/)\/v1$/, '');
  const props = await lookUp(`${root}/props`, llamaCppProps);
  if (props) {
    const contextTokens = props.default_generation_settings?.n_ctx;
    return { server: 'llama.cpp', sees: props.modalities.vision, contextTokens };
  }
  const ollama = await askOllama(lookUp, root, modelId, load);
  if (ollama || !listed || signal.aborted) return ollama;
  return { contextTokens: listed.context_length ?? listed.context_window ?? listed.max_context_length };
}
