import { budgetOf } from './budget.ts';
import { historyWindow } from './history-window.ts';
import { instructionsFor } from './instructions.ts';
import { pagesToShow } from './pixel-pages.ts';
import { sizeMessage } from './size-message.ts';
import type { Share } from './render-file.ts';
import type { HistoryMessage, PromptFile, PromptSettings } from './types.ts';

interface PlannedMessage<File extends PromptFile> {
  id: string;
  role: 'user' | 'assistant';
  isCurrent: boolean;
  files: { file: File; share: Share }[];
}

/** What a prompt will hold, and so what has to be loaded for it. The files are the caller's own objects. */
export interface PromptPlan<File extends PromptFile = PromptFile> {
  settings: PromptSettings;
  instructions: string;
  /** The messages that go, oldest first. Load their texts. */
  messages: PlannedMessage<File>[];
  /** Load these excerpts, either whole or fitted to `chars`. Each file is here once at most. */
  excerpts: { file: File; chars: number }[];
  /** Load these pictures. A plain picture is its own page 1. */
  pictures: { file: File; page: number }[];
  /** The most `toolChars` for which the prompt can make room. */
  toolRoom: number;
}

const NO_SHARE: Share = { chars: 0, tableChars: 0 };

/** Whether a message fits a prompt at all, with only descriptors for its files. If not, it is too long. */
export function fitsContext(message: HistoryMessage, settings: PromptSettings): boolean {
  const budget = budgetOf(settings);
  return sizeMessage(message, budget, settings).shrunkChars <= budget.room;
}

/**
 * Plans a prompt from metadata alone. `history` is the whole chat, oldest first, and ends with the current
 * user message, which has to pass `fitsContext`. History makes way for `toolChars` of the turn's tool traffic.
 */
export function planPrompt<File extends PromptFile>(
  history: readonly HistoryMessage<File>[],
  settings: PromptSettings,
  toolChars = 0,
): PromptPlan<File> {
  const budget = budgetOf(settings);
  const sized = history
    .filter(({ role }) => role !== 'notice')
    .map((entry) => sizeMessage(entry, budget, settings));
  const current = sized.at(-1);
  if (current?.message.role !== 'user' || current.shrunkChars > budget.room) {
    throw new RangeError('A prompt ends with a user message that fits the context');
  }

  const { firstKept, firstWhole } = historyWindow(
    sized.with(-1, { ...current, fullChars: current.fullChars + toolChars }),
    budget.room,
    settings.model.replay === 'text',
  );
  const messages = sized.flatMap(({ message, shares, shrunkChars }, index): PlannedMessage<File>[] => {
    if (index < firstKept || shrunkChars === 0) return [];
    const files = message.files.map((file, at) => ({
      file,
      share: (index >= firstWhole ? shares?.[at] : null) ?? NO_SHARE,
    }));
    const role = message.role === 'user' ? 'user' : 'assistant';
    return [{ id: message.id, role, isCurrent: index === sized.length - 1, files }];
  });

  return {
    settings,
    instructions: instructionsFor(settings.model, firstKept > 0),
    messages: fromFirstUserMessage(messages),
    excerpts: excerptsOf(messages),
    pictures: settings.model.sees && current.shares ? picturesOf(current.message.files, settings) : [],
    toolRoom: budget.room - current.fullChars,
  };
}

/** Some providers refuse a history that starts with an answer. */
export function fromFirstUserMessage<Message extends { role: string }>(messages: Message[]): Message[] {
  const first = messages.findIndex(({ role }) => role === 'user');
  return first < 0 ? [] : messages.slice(first);
}

function excerptsOf<File extends PromptFile>(messages: PlannedMessage<File>[]) {
  const largest = new Map<string, { file: File; chars: number }>();
  for (const { file, share } of messages.flatMap(({ files }) => files)) {
    if (share.chars > (largest.get(file.resourceId)?.chars ?? 0)) {
      largest.set(file.resourceId, { file, chars: share.chars });
    }
  }
  return [...largest.values()];
}

/** Every file's first picture comes before any file's second, so that a limit falls fairly. */
function picturesOf<File extends PromptFile>(files: readonly File[], { limits }: PromptSettings) {
  return files
    .flatMap((file) => pagesToShow(file, limits.maxScanPages).map((page, round) => ({ file, page, round })))
    .sort((a, b) => a.round - b.round)
    .slice(0, limits.maxPictures)
    .map(({ file, page }) => ({ file, page }));
}
