import type { Told } from '../abilities/abilities.ts';
import type { Endpoint } from '../endpoint.ts';
import type { Environment, Model, SdkCall, SdkModel } from '../model.ts';

/** What is needed to call one configured model. */
export interface Connection {
  model: Model;
  endpoint: Endpoint;
  env: Environment;
  /** The settings that every provider's package takes. */
  options: { baseURL: string | undefined; apiKey: string; fetch: typeof fetch };
  /** Which program answers at the address, where it has told us. */
  server: () => Promise<Told['server']>;
}

export type Connect = (connection: Connection) => Promise<SdkModel>;

/** Provider options that ask for a prompt to be cached, with any provider. Calls with one `key` share a prefix. */
export const askToCache = (key: string) => ({ attache: { cacheKey: key } });

export function cacheKeyOf({ providerOptions }: SdkCall): string | undefined {
  const key = providerOptions?.attache?.cacheKey;
  return typeof key === 'string' ? key : undefined;
}
