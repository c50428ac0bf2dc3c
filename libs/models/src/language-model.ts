import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogle } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { wrapLanguageModel, type LanguageModel, type LanguageModelMiddleware } from 'ai';
import { endpointOf } from './endpoint.ts';
import { ModelError, type Environment, type Model } from './model.ts';
import { moveToolPictures } from './move-tool-pictures.ts';

// The SDK prints its warnings, and some of them quote the request.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** The SDK downloads every URL that it thinks the model cannot fetch for itself. */
const neverDownload: LanguageModelMiddleware = { overrideSupportedUrls: () => ({ '*': [/^/] }) };

export function createLanguageModel(model: Model, env: Environment): LanguageModel {
  if (model.provider === 'external') throw new ModelError(`Only the host calls the model "${model.name}"`);
  const { baseUrl, modelId, apiKey, missingKey } = endpointOf(model, env);
  const refuse = () => Promise.reject(new ModelError(`${missingKey ?? ''} is not set`));
  const options = { baseURL: baseUrl, apiKey, fetch: missingKey ? refuse : undefined };
  const chatCompletions = [neverDownload, moveToolPictures];

  switch (model.provider) {
    case 'anthropic':
      return wrapLanguageModel({ model: createAnthropic(options)(modelId), middleware: neverDownload });
    case 'google':
      return wrapLanguageModel({ model: createGoogle(options)(modelId), middleware: neverDownload });
    case 'openai':
      // Not Responses: many proxies speak only Chat Completions, and Responses keeps requests by default.
      return wrapLanguageModel({ model: createOpenAI(options).chat(modelId), middleware: chatCompletions });
    case 'openai-compatible': {
      const provider = createOpenAICompatible({ ...options, name: 'compatible' });
      return wrapLanguageModel({ model: provider(modelId), middleware: chatCompletions });
    }
  }
}
