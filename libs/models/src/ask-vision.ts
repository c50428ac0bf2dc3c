import { z } from 'zod';
import { endpointOf, type Endpoint } from './endpoint.ts';
import type { Environment, Model } from './model.ts';

/** For all the requests of one question together: an upload or a turn is waiting. */
const TIMEOUT_MS = 3000;

const anthropicModel = z.object({
  capabilities: z.object({ image_input: z.object({ supported: z.boolean() }) }),
});
const listing = z.object({ data: z.array(z.looseObject({ id: z.string() })) });
const openRouterModel = z.object({ architecture: z.object({ input_modalities: z.array(z.string()) }) });
const llamaCppProps = z.object({ modalities: z.object({ vision: z.boolean() }) });
const ollamaModel = z.object({ capabilities: z.array(z.string()) });

/** Whether the provider says that the model takes pictures; undefined where it cannot tell or does not answer. */
export async function askVision(model: Model, env: Environment): Promise<boolean | undefined> {
  const isAnthropic = model.provider === 'anthropic';
  // The listings of OpenAI and Google say nothing of pictures, but a server in OpenAI's place may.
  const isCompatible = model.provider.startsWith('openai') && model.baseUrl !== undefined;
  if (!isAnthropic && !isCompatible) return undefined;
  const endpoint = endpointOf(model, env);
  if (endpoint.missingKey) return undefined;
  return (isAnthropic ? askAnthropic : askCompatible)(endpoint, AbortSignal.timeout(TIMEOUT_MS));
}

async function askAnthropic({ baseUrl, modelId, apiKey }: Endpoint, signal: AbortSignal) {
  const headers = { 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' };
  const url = `${baseUrl}/models/${encodeURIComponent(modelId)}`;
  return (await ask(url, anthropicModel, { headers, signal }))?.capabilities.image_input.supported;
}

async function askCompatible({ baseUrl, modelId, apiKey }: Endpoint, signal: AbortSignal) {
  const headers = {
    'content-type': 'application/json',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  const get = { headers, signal };

  const models = (await ask(`${baseUrl}/models`, listing, get))?.data ?? [];
  // OpenRouter does not list routing variants such as `:nitro`.
  const listed =
    models.find(({ id }) => id === modelId) ?? models.find(({ id }) => modelId.startsWith(`${id}:`));
  const modalities = openRouterModel.safeParse(listed).data?.architecture.input_modalities;
  if (modalities) return modalities.includes('image');

  const root = baseUrl.replace(/(?<!\/)\/v1$/, '');
  const props = await ask(`${root}/props`, llamaCppProps, get);
  if (props) return props.modalities.vision;

  const post = { ...get, method: 'POST', body: JSON.stringify({ model: modelId }) };
  return (await ask(`${root}/api/show`, ollamaModel, post))?.capabilities.includes('vision');
}

async function ask<T>(url: string, shape: z.ZodType<T>, init: RequestInit): Promise<T | undefined> {
  try {
    // A redirect could take the key to another origin.
    const response = await fetch(url, { ...init, redirect: 'error' });
    return shape.parse(await response.json());
  } catch {
    return undefined;
  }
}
