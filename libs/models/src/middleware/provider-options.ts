import type { LanguageModelMiddleware } from 'ai';
import type { SdkCall } from '../model.ts';

type Options = NonNullable<SdkCall['providerOptions']>[string];

/** Adds options for the provider's package of this name to every call. */
export function providerOptions(
  name: string,
  optionsFor: (call: SdkCall) => Options | Promise<Options>,
): LanguageModelMiddleware {
  return {
    transformParams: async ({ params }) => ({
      ...params,
      providerOptions: {
        ...params.providerOptions,
        [name]: { ...params.providerOptions?.[name], ...(await optionsFor(params)) },
      },
    }),
  };
}
