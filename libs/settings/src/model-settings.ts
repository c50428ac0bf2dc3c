import { z } from 'zod';

export const modelSettingsSchema = z
  .strictObject({
    provider: z.enum(['openai', 'anthropic', 'google', 'openai-compatible', 'external']),
    model: z.string().min(1).optional(),
    baseUrl: z.url({ protocol: /^https?$/ }).optional(),
    apiKeyEnv: z.string().min(1).optional(),
    instructions: z.string().optional(),
    vision: z.boolean().optional(),
    tools: z.boolean().default(true),
    contextChars: z.int().positive().optional(),
    replay: z.enum(['text', 'descriptor']).default('text'),
  })
  .refine(({ provider, model }) => provider === 'external' || model, {
    path: ['model'],
    error: "give the provider's name for the model",
  })
  .refine(({ provider, baseUrl }) => provider !== 'openai-compatible' || baseUrl, {
    path: ['baseUrl'],
    error: 'give the address of the server, such as http://127.0.0.1:11434/v1',
  });

export type ModelSettings = z.output<typeof modelSettingsSchema>;
