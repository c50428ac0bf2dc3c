import type { Excerpt } from '#excerpt';
import { sum } from './lists.ts';
import { pictureLabel, type NotShownReason } from './pixel-notes.ts';
import { fromFirstUserMessage, type PromptPlan } from './plan-prompt.ts';
import { renderFile } from './render-file.ts';
import type { FileReport, Part, Picture, PromptFile } from './types.ts';

/** Hands over what the plan said to load. */
export interface Loaded<File extends PromptFile = PromptFile> {
  /** Undefined when the host keeps the text. */
  text(messageId: string): string | undefined;
  excerpt(file: File): Excerpt | undefined;
  /** Undefined when its bytes are missing or altered: the model is then told so. */
  picture(file: File, page: number): Picture | undefined;
}

export interface Prompt {
  instructions: string;
  /** Without notices, and without empty and dropped messages. `parts` are each file's, and then the message's text. */
  messages: { id: string; role: 'user' | 'assistant'; parts: Part[]; fileParts: Part[][] }[];
  /** One entry for each file in `messages`. For a file that is there twice, its later appearance. */
  report: FileReport[];
  /** What the prompt has used of the limits on pictures, which those of tool results share. */
  pictures: { count: number; encodedBytes: number };
}

interface Admitted<File> {
  file: File;
  page: number;
  picture: Picture;
}

export function renderPrompt<File extends PromptFile>(plan: PromptPlan<File>, loaded: Loaded<File>): Prompt {
  const { model } = plan.settings;
  const { admitted, missing } = admitPictures(plan, loaded);
  const reports = new Map<string, FileReport>();

  const reasonFor = (file: File, isCurrent: boolean): NotShownReason => {
    if (!model.sees) return 'blind';
    if (!isCurrent) return 'past';
    if (missing.has(file) || !file.rehydratable) return 'missing';
    return 'limit';
  };

  const messages = plan.messages.map(({ id, role, isCurrent, files }) => {
    const fileParts = files.map(({ file, share }): Part[] => {
      const shown = isCurrent
        ? admitted.filter((entry) => entry.file === file).sort((a, b) => a.page - b.page)
        : [];
      const showing = { pages: shown.map(({ page }) => page), reason: reasonFor(file, isCurrent) };
      const excerpt = share.chars > 0 ? loaded.excerpt(file) : undefined;
      const { text, report } = renderFile(file, { share, excerpt, showing }, model);
      reports.set(file.resourceId, report);
      return [
        { type: 'text', text },
        ...shown.flatMap(({ page, picture }) => pictureParts(file, page, picture)),
      ];
    });
    const parts = fileParts.flat();
    const text = loaded.text(id);
    if (text?.trim()) parts.push({ type: 'text', text });
    return { id, role, parts, fileParts };
  });

  return {
    instructions: plan.instructions,
    messages: fromFirstUserMessage(messages.filter(({ parts }) => parts.length > 0)),
    report: [...reports.values()],
    pictures: {
      count: admitted.length,
      encodedBytes: sum(admitted.map(({ picture }) => encodedBytes(picture))),
    },
  };
}

function pictureParts(file: PromptFile, page: number, { bytes, mimeType }: Picture): Part[] {
  return [
    { type: 'text', text: pictureLabel(file, page) },
    { type: 'picture', page, bytes, mimeType },
  ];
}

/** A picture's size in base64, which is what `MAX_REQUEST_MB` counts. */
export function encodedBytes(picture: Picture): number {
  return 4 * Math.ceil(picture.bytes.length / 3);
}

function admitPictures<File extends PromptFile>(plan: PromptPlan<File>, loaded: Loaded<File>) {
  const admitted: Admitted<File>[] = [];
  const missing = new Set<File>();
  let left = plan.settings.limits.maxRequestMb * 2 ** 20;
  for (const { file, page } of plan.pictures) {
    const picture = loaded.picture(file, page);
    if (!picture) {
      missing.add(file);
    } else if (encodedBytes(picture) <= left) {
      left -= encodedBytes(picture);
      admitted.push({ file, page, picture });
    }
  }
  return { admitted, missing };
}
