import type { Excerpt } from '#excerpt';
import { planPrompt } from './plan-prompt.ts';
import { renderPrompt } from './render-prompt.ts';
import type { FileReport, Picture, PromptFile, PromptSettings } from './types.ts';

const PLACEHOLDER: Picture = { bytes: new Uint8Array(), mimeType: 'image/png' };

/** One file as a model with sight and tools is given it, with `(pixels)` where a picture goes. */
export function previewFile(
  file: PromptFile,
  excerpt: Excerpt,
  limits: PromptSettings['limits'],
): { text: string; report: FileReport | undefined } {
  const plan = planPrompt([{ id: '', role: 'user', textChars: 0, files: [file] }], {
    limits,
    model: { sees: true, tools: true, replay: 'text' },
  });
  const prompt = renderPrompt(plan, {
    text: () => undefined,
    excerpt: () => excerpt,
    picture: () => PLACEHOLDER,
  });
  const parts = prompt.messages.flatMap((message) => message.parts);
  return {
    text: parts.map((part) => (part.type === 'text' ? part.text : '(pixels)\n')).join(''),
    report: prompt.report[0],
  };
}
