import { z } from 'zod';
import type { Told } from './abilities.ts';
import type { LookUp } from './look-up.ts';

/** The smallest context that Ollama gives a model by default. */
const DEFAULT_CONTEXT_TOKENS = 4096;

const shown = z.object({
  capabilities: z.array(z.string()),
  parameters: z.string().default(''),
  model_info: z.record(z.string(), z.unknown()).nullish(),
  remote_host: z.string().optional(),
});
const running = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })),
});

/** Undefined when the server at `root` is not Ollama. With `load`, the model is loaded to learn its context. */
export async function askOllama(
  lookUp: LookUp,
  root: string,
  model: string,
  load: boolean,
): Promise<Told | undefined> {
  const details = await lookUp(`${root}/api/show`, shown, { model });
  if (!details) return undefined;
  const { capabilities, parameters, model_info: info, remote_host: isInCloud } = details;
  const [, trained] = Object.entries(info ?? {}).find(([key]) => /^[^.]+\.context_length$/.test(key)) ?? [];
  const most = Number(trained) || Infinity;

  // What the model was trained for is only an upper limit: the server decides what it gets.
  const fixed = isInCloud ? most : Number(/^num_ctx\s+(\d+)/m.exec(parameters)?.[1]) || undefined;
  // An empty prompt loads the model with the server's defaults, as our calls will.
  if (!fixed && load) await lookUp(`${root}/api/generate`, z.unknown(), { model, stream: false });
  const context = Math.min(
    most,
    fixed ?? (await loadedContext(lookUp, root, model)) ?? DEFAULT_CONTEXT_TOKENS,
  );
  return {
    server: 'ollama',
    sees: capabilities.includes('vision'),
    tools: capabilities.includes('tools'),
    contextTokens: Number.isFinite(context) ? context : undefined,
    isContextGuessed: !fixed && !load,
  };
}

async function loadedContext(lookUp: LookUp, root: string, model: string): Promise<number | undefined> {
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const loaded = (await lookUp(`${root}/api/ps`, running))?.models;
  return loaded?.find(({ name }) => names.includes(name.toLowerCase()))?.context_length || undefined;
}
