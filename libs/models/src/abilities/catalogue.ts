import type { Model } from '../model.ts';

/** Whether the AI SDK's catalogue of the provider's models says that this one takes pictures. */
export async function seesByCatalogue({ provider, model = '' }: Model): Promise<boolean> {
  const entry = await entryOf(provider, model);
  const endpoints = Object.values(entry?.endpoints ?? {}) as {
    capabilities?: { inputs?: { image?: unknown } };
  }[];
  return endpoints.some(({ capabilities }) => capabilities?.inputs?.image === true);
}

async function entryOf(
  provider: Model['provider'],
  model: string,
): Promise<{ endpoints: object } | undefined> {
  if (provider === 'openai' || provider === 'azure')
    return (await import('@ai-sdk/openai')).openaiModelCapabilities(model);
  if (provider === 'google' || provider === 'vertex')
    return (await import('@ai-sdk/google')).googleModelCapabilities(model);
  return undefined;
}
