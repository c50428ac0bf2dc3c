// The providers that speak OpenAI's two APIs, Responses and Chat Completions.
import { APICallError, wrapLanguageModel } from 'ai';
import { azureDeployment } from '../endpoint.ts';
import { classifyFailure } from '../failure.ts';
import { fallBack } from '../middleware/fall-back.ts';
import { joinTextParts } from '../middleware/join-text-parts.ts';
import { moveToolPictures } from '../middleware/move-tool-pictures.ts';
import { providerOptions } from '../middleware/provider-options.ts';
import { returnReasoningDetails } from '../middleware/reasoning-details.ts';
import { toolsAsText } from '../middleware/tools-as-text.ts';
import type { SdkCall, SdkModel } from '../model.ts';
import { cacheKeyOf, type Connect, type Connection } from './connection.ts';

const NO_SUCH_ROUTE = new Set([404, 405, 501]);

/** OpenAI's newest models take tools, or keep their reasoning between tool calls, only through Responses. */
export const openAi: Connect = async (connection) => {
  const { model, endpoint, options } = connection;
  const { createOpenAI } = await import('@ai-sdk/openai');
  const provider = createOpenAI({ ...options, headers: azureKey(connection) });
  const chat = chatCompletions(provider.chat(endpoint.modelId));
  const responses = storingNothing(provider.responses(endpoint.modelId), 'openai');
  if (model.api) return model.api === 'chat' ? chat : responses;
  if (azureDeployment(endpoint.baseUrl)) return chat;
  if (model.baseUrl === undefined) return responses;

  // Many proxies in OpenAI's place speak only Chat Completions, and other servers speak it best.
  const compatible = await openAiCompatible(connection);
  const proxy = fallBack(responses, compatible, lacksResponses);
  return choose(proxy, async () => ((await connection.server()) ? compatible : proxy));
};

export const openAiCompatible: Connect = async (connection) => {
  const { endpoint, options, server } = connection;
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const create = (includeUsage: boolean) =>
    createOpenAICompatible({
      ...options,
      baseURL: String(options.baseURL),
      name: 'compatible',
      headers: azureKey(connection),
      includeUsage,
    })(endpoint.modelId);
  // Most servers count tokens only when asked to, and a few refuse to be asked.
  const counting = fallBack(create(true), create(false), (error) => bodyOf(error).includes('stream_options'));

  const cacheClaude = providerOptions('compatible', async (call) =>
    cacheKeyOf(call) && endpoint.modelId.startsWith('anthropic/') && (await server()) === 'openrouter'
      ? { cache_control: { type: 'ephemeral' } }
      : {},
  );
  const usual = wrapLanguageModel({
    model: chatCompletions(counting),
    middleware: [returnReasoningDetails, cacheClaude],
  });
  const ollama = wrapLanguageModel({
    model: counting,
    middleware: [toolsAsText, moveToolPictures, joinTextParts],
  });
  return choose(usual, async () => ((await server()) === 'ollama' ? ollama : usual));
};

export const azure: Connect = async ({ model, endpoint, options }) => {
  const { createAzure } = await import('@ai-sdk/azure');
  const classic = azureDeployment(endpoint.baseUrl);
  if (classic) {
    const provider = createAzure({
      ...options,
      baseURL: classic.root,
      useDeploymentBasedUrls: true,
      apiVersion: endpoint.query.get('api-version') ?? '2024-10-21',
    });
    return chatCompletions(provider.chat(classic.deployment));
  }
  const baseURL = endpoint.baseUrl?.replace(/^(\w+:\/\/[^/]+)(\/openai)?$/, '$1/openai/v1');
  const provider = createAzure({ ...options, baseURL });
  if (model.api === 'chat') return chatCompletions(provider.chat(endpoint.modelId));
  return storingNothing(provider.responses(endpoint.modelId), 'azure');
};

function chatCompletions(model: SdkModel): SdkModel {
  return wrapLanguageModel({ model, middleware: moveToolPictures });
}

/** Responses keeps every request unless told not to. The SDK then carries the reasoning along, encrypted. */
function storingNothing(model: SdkModel, name: 'openai' | 'azure'): SdkModel {
  const middleware = providerOptions(name, (call) => ({ store: false, promptCacheKey: cacheKeyOf(call) }));
  return wrapLanguageModel({ model, middleware });
}

/** Azure's classic address takes its key in a header of its own. */
function azureKey({ endpoint }: Connection): Record<string, string> {
  return azureDeployment(endpoint.baseUrl) && endpoint.apiKey ? { 'api-key': endpoint.apiKey } : {};
}

/** A model that is picked anew for each call, since a server that was away may have told what it is by then. */
function choose(model: SdkModel, pick: () => Promise<SdkModel>): SdkModel {
  const wrapGenerate = async ({ params }: { params: SdkCall }) => (await pick()).doGenerate(params);
  const wrapStream = async ({ params }: { params: SdkCall }) => (await pick()).doStream(params);
  return wrapLanguageModel({ model, middleware: { wrapGenerate, wrapStream } });
}

function lacksResponses(error: unknown): boolean {
  const { status = 0, cause } = classifyFailure(error);
  if (cause === 'no_images' || cause === 'no_tools' || cause === 'overflow') return false;
  return (
    NO_SUCH_ROUTE.has(status) ||
    /not implemented|(?:unknown|unsupported|invalid) (?:url|path|route|endpoint)/i.test(bodyOf(error))
  );
}

function bodyOf(error: unknown): string {
  return (APICallError.isInstance(error) && error.responseBody) || '';
}
