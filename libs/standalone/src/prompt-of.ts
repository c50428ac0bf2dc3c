import type { ParserPool } from '#extraction';
import type { ReadingLimits } from '#limits';
import { planPrompt, promptLimits, renderPrompt, type Picture, type PromptFile } from '#prompt';
import { factsOf, type ExtractedFile } from './extracted-file.ts';

/** What a model that sees is given for a message with these files. A picture is a line with its type and size. */
export async function promptOf(
  files: ExtractedFile[],
  pool: ParserPool,
  settings: ReadingLimits,
): Promise<string> {
  const byId = new Map(files.map((file) => [file.resourceId, file]));
  const promptFiles = files.map((file): PromptFile => ({
    ...factsOf(file),
    transcribedPages: [],
    uri: null,
    rehydratable: true,
  }));
  const plan = planPrompt([{ id: '', role: 'user', textChars: 0, files: promptFiles }], {
    model: { sees: true, tools: true, replay: 'text' },
    limits: promptLimits(settings),
  });

  const pictures = new Map<string, Picture>();
  const options = { timeoutMs: settings.PROCESSING_DEADLINE_S * 1000 };
  for (const { file, address } of plan.pictures) {
    const { page = 1 } = address;
    const found = byId.get(file.resourceId);
    if (!found) continue;
    const { path, format, encoding } = found;
    const input = { source: { path, format, encoding }, page };
    const { model } = (page === 1 && found.pictures) || (await pool.run('renderPage', input, options));
    pictures.set(`${file.resourceId} ${page}`, model);
  }
  const { messages } = renderPrompt(plan, {
    text: () => undefined,
    excerpt: ({ resourceId }) => byId.get(resourceId)?.extraction.excerpt,
    passage: () => undefined,
    guide: () => undefined,
    pictureTexts: () => undefined,
    picture: ({ resourceId }, { page = 1 }) => pictures.get(`${resourceId} ${page}`),
  });
  return messages
    .flatMap(({ parts }) => parts)
    .map((part) =>
      part.type === 'text' ? part.text.trimEnd() : `(${part.mimeType}, ${part.bytes.length} bytes)`,
    )
    .join('\n');
}
