import { z } from 'zod';

/** Below this, the instructions on how to read files leave no room for a message and its answer. */
export const LEAST_CONTEXT_TOKENS = 1024;

const PROVIDERS = [
  'openai',
  'anthropic',
  'google',
  'azure',
  'bedrock',
  'vertex',
  'openai-compatible',
  'external',
] as const;

const name = z.string().min(1);

export const modelSettingsSchema = z
  .strictObject({
    provider: z.enum(PROVIDERS),
    model: name.optional(),
    baseUrl: z.url({ protocol: /^https?$/ }).optional(),
    apiKeyEnv: name.optional(),
    api: z.enum(['responses', 'chat']).optional(),
    region: name.optional(),
    project: name.optional(),
    instructions: z.string().optional(),
    vision: z.boolean().optional(),
    tools: z.boolean().default(true),
    contextChars: z.int().positive().optional(),
    contextTokens: z.int().min(LEAST_CONTEXT_TOKENS, `must be at least ${LEAST_CONTEXT_TOKENS}`).optional(),
    replay: z.enum(['text', 'descriptor']).default('text'),
  })
  .refine(({ provider, model }) => provider === 'external' || model, {
    path: ['model'],
    error: "give the provider's name for the model",
  })
  .refine(({ provider, baseUrl }) => provider !== 'openai-compatible' || baseUrl, {
    path: ['baseUrl'],
    error: 'give the address of the server, such as http://127.0.0.1:11434/v1',
  })
  .refine(({ provider, baseUrl }) => provider !== 'azure' || baseUrl, {
    path: ['baseUrl'],
    error: 'give the address of the resource, such as https://NAME.openai.azure.com',
  })
  .refine(({ provider, api }) => !api || provider === 'openai' || provider === 'azure', {
    path: ['api'],
    error: 'applies only to the providers openai and azure',
  });

export type ModelSettings = z.output<typeof modelSettingsSchema>;
