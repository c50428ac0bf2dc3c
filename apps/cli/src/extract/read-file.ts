import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { basename, resolve } from 'node:path';
import { excerptText, isTruncated } from '#excerpt';
import { detect, encodingWarning, type ParserPool } from '#extraction';
import { type Picture, planPrompt, type PromptFile, promptLimits, renderPrompt } from '#prompt';
import { mebibytes, type Settings } from '#settings';
import { readableSize, Refusal } from '../local-file.ts';

/** Takes a local file the way an upload goes, as the only file of a message to a model that sees. */
export async function readFile(given: string, resourceId: string, pool: ParserPool, settings: Settings) {
  const path = resolve(given);
  const filename = basename(path);
  const sizeBytes = await admit(path, settings);
  const { format, kind, mimeType, encoding, encodingGuessed } = await detect(path, filename);
  const source = { path, format, encoding };
  const options = { timeoutMs: settings.PROCESSING_DEADLINE_S * 1000 };
  const [{ excerpt, pages, pixelPages, image, warnings }, contentSha256] = await Promise.all([
    pool.run('extract', { source, budget: settings.HISTORY_CHARS }, options),
    sha256(path),
  ]);

  const text = excerptText(excerpt);
  const facts = {
    ...{ resourceId, filename, kind, mimeType, sizeBytes, contentSha256, pages, pixelPages },
    width: image?.width ?? null,
    height: image?.height ?? null,
    frames: image?.frames ?? null,
    warnings: encoding && encodingGuessed ? [encodingWarning(encoding), ...warnings] : warnings,
    textChars: text.length,
    truncated: isTruncated(excerpt),
    pixels: !text && (image !== null || pixelPages.length > 0),
  };
  const file: PromptFile = { ...facts, standInPages: [], uri: null, rehydratable: true };
  const plan = planPrompt([{ id: '', role: 'user', textChars: 0, files: [file] }], {
    model: { sees: true, tools: true, replay: 'text' },
    limits: promptLimits(settings),
  });

  const pictures = new Map<number, Picture>();
  for (const {
    address: { page = 1 },
  } of plan.pictures) {
    const { model } = page === 1 && image ? image : await pool.run('renderPage', { source, page }, options);
    pictures.set(page, model);
  }
  const { messages } = renderPrompt(plan, {
    text: () => undefined,
    excerpt: () => excerpt,
    passage: () => undefined,
    guide: () => undefined,
    picture: (_, { page = 1 }) => pictures.get(page),
  });
  const prompt = messages
    .flatMap(({ parts }) => parts)
    .map((part) =>
      part.type === 'text' ? part.text.trimEnd() : `(${part.mimeType}, ${part.bytes.length} bytes)`,
    )
    .join('\n');
  return { ...facts, encoding, text, prompt };
}

async function admit(path: string, { MAX_ATTACHMENT_MB }: Settings): Promise<number> {
  const size = await readableSize(path);
  if (size === 0) throw new Refusal('empty_file');
  if (size > mebibytes(MAX_ATTACHMENT_MB)) {
    throw new Refusal('too_large', `MAX_ATTACHMENT_MB is ${MAX_ATTACHMENT_MB}.`);
  }
  return size;
}

async function sha256(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}
