// The providers that have an API of their own.
import { wrapLanguageModel } from 'ai';
import { cacheUpToLastMessage, cacheWholePrompt, dropStaleThinking } from '../middleware/claude.ts';
import { toolsAsText } from '../middleware/tools-as-text.ts';
import type { SdkModel } from '../model.ts';
import type { Connect } from './connection.ts';

export const anthropic: Connect = async ({ endpoint: { modelId }, options }) => {
  const { createAnthropic } = await import('@ai-sdk/anthropic');
  const middleware = [dropStaleThinking(modelId), cacheWholePrompt];
  return wrapLanguageModel({ model: createAnthropic(options)(modelId), middleware });
};

export const google: Connect = async ({ endpoint, options }) => {
  const { createGoogle } = await import('@ai-sdk/google');
  return createGoogle(options)(endpoint.modelId);
};

export const bedrock: Connect = async ({ model, endpoint: { modelId }, options, env }) => {
  const settings = {
    ...options,
    region: model.region ?? env.AWS_REGION,
    accessKeyId: env.AWS_ACCESS_KEY_ID,
    secretAccessKey: env.AWS_SECRET_ACCESS_KEY,
    sessionToken: env.AWS_SESSION_TOKEN,
  };
  if (isClaude(modelId)) {
    const { createAmazonBedrockAnthropic } = await import('@ai-sdk/amazon-bedrock/anthropic');
    return claudeInCloud(createAmazonBedrockAnthropic(settings)(modelId));
  }
  const { createAmazonBedrock } = await import('@ai-sdk/amazon-bedrock');
  return wrapLanguageModel({ model: createAmazonBedrock(settings)(modelId), middleware: toolsAsText });
};

/** Without a key, Google's library signs in with the application default credentials. */
export const vertex: Connect = async ({ model, endpoint: { modelId }, options: { apiKey, ...options } }) => {
  const settings = { ...options, project: model.project, location: model.region };
  if (isClaude(modelId)) {
    const { createGoogleVertexAnthropic } = await import('@ai-sdk/google-vertex/anthropic');
    const generateAuthToken = apiKey ? () => Promise.resolve(apiKey) : undefined;
    return claudeInCloud(createGoogleVertexAnthropic({ ...settings, generateAuthToken })(modelId));
  }
  const { createGoogleVertex } = await import('@ai-sdk/google-vertex');
  return createGoogleVertex({ ...settings, apiKey: apiKey || undefined })(modelId);
};

const isClaude = (modelId: string) => modelId.includes('claude');

function claudeInCloud(model: SdkModel): SdkModel {
  return wrapLanguageModel({ model, middleware: [dropStaleThinking(model.modelId), cacheUpToLastMessage] });
}
