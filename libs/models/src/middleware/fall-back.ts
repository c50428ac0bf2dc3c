import type { SdkModel } from '../model.ts';

/**
 * Calls `preferred`, and `plain` when the server turns out not to understand that. Once `plain` has worked in its
 * place, it is called straight away.
 */
export function fallBack(
  preferred: SdkModel,
  plain: SdkModel,
  isNotUnderstood: (error: unknown) => boolean,
): SdkModel {
  let needsPlain = false;
  async function attempt<Result>(call: (model: SdkModel) => PromiseLike<Result>): Promise<Result> {
    if (needsPlain) return call(plain);
    try {
      return await call(preferred);
    } catch (error) {
      if (!isNotUnderstood(error)) throw error;
      const result = await call(plain);
      needsPlain = true;
      return result;
    }
  }
  const { specificationVersion, provider, modelId, supportedUrls } = preferred;
  return {
    specificationVersion,
    provider,
    modelId,
    supportedUrls,
    doGenerate: (call) => attempt((model) => model.doGenerate(call)),
    doStream: (call) => attempt((model) => model.doStream(call)),
  };
}
