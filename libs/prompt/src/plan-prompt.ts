import type { Span } from '#excerpt';
import { budgetOf } from './budget.ts';
import { worthLoading } from './fit-passages.ts';
import { NO_FOLLOW_UP, type FollowUp } from './follow-up.ts';
import { historyWindow } from './history-window.ts';
import { instructionsFor } from './instructions.ts';
import { MOST_MEMBERS_NOTE_CHARS } from './members.ts';
import { planPictures, type PlannedPicture } from './plan-pictures.ts';
import { NO_SHARE, type Share } from './render-file.ts';
import { goesWhole, sizeMessage, type SizedFile } from './size-message.ts';
import type {
  ChosenPictureText,
  ChosenSpan,
  FileChoice,
  HistoryMessage,
  PromptFile,
  PromptSettings,
} from './types.ts';

/** A follow-up's passages take up to this part of what a message's own files may. */
const FOLLOW_UP_SHARE = 1 / 3;

export interface PlannedFile<File extends PromptFile> {
  file: File;
  share: Share;
  /** The chosen passages that may fit its share, best first. */
  spans: ChosenSpan[];
  pictureTexts: ChosenPictureText[];
  searched: FileChoice['searched'] | undefined;
  hasGuide: boolean;
  lacksMembers: boolean;
}

interface PlannedMessage<File extends PromptFile> {
  id: string;
  role: 'user' | 'assistant';
  isCurrent: boolean;
  files: PlannedFile<File>[];
  membersNote: string;
}

/** What a prompt will hold, and so what has to be loaded for it. The files are the caller's own objects. */
export interface PromptPlan<File extends PromptFile = PromptFile> {
  settings: PromptSettings;
  instructions: string;
  /** The messages that go, oldest first. Load their texts. */
  messages: PlannedMessage<File>[];
  followUp: FollowUp<File>;
  /** Load these excerpts, either whole or fitted to `chars`. Each file is here once at most. */
  excerpts: { file: File; chars: number }[];
  /** Load the text of these spans, the guides and the picture texts of these files, and these pictures. */
  passages: { file: File; span: Span }[];
  guides: File[];
  pictureTexts: File[];
  pictures: PlannedPicture<File>[];
  /** The most that a follow-up may take without moving the history. */
  followUpBudget: number;
  /** The most `toolChars` for which the history can make way. */
  mostToolChars: number;
}

/** Whether a message fits a prompt at all, with only descriptors for its files. If not, it is too long. */
export function fitsContext(message: HistoryMessage, settings: PromptSettings): boolean {
  const budget = budgetOf(settings);
  // Members are left out as far as need be, but the note that counts them has to fit.
  const hasMembers = message.files.some(({ kind }) => kind === 'mail' || kind === 'archive');
  const noteChars = hasMembers ? MOST_MEMBERS_NOTE_CHARS : 0;
  return sizeMessage(message, budget, settings).shrunkChars + noteChars <= budget.totalChars;
}

/**
 * Plans a prompt from metadata alone. `history` is the whole chat, oldest first, and ends with the current
 * user message, which has to pass `fitsContext`. History makes way for `toolChars` of the turn's tool traffic.
 */
export function planPrompt<File extends PromptFile>(
  history: readonly HistoryMessage<File>[],
  settings: PromptSettings,
  toolChars = 0,
  followUp: FollowUp<File> = NO_FOLLOW_UP,
): PromptPlan<File> {
  const budget = budgetOf(settings);
  const sized = history
    .filter(({ role }) => role !== 'notice')
    .map((entry) => sizeMessage(entry, budget, settings));
  const current = sized.at(-1);
  if (current?.message.role !== 'user') throw new RangeError('A prompt ends with a user message');
  if (current.shrunkChars > budget.totalChars)
    throw new RangeError('The last message of a prompt has to fit the context');

  const followUpChars = Math.floor(budget.fileChars * FOLLOW_UP_SHARE);
  const { firstKept, firstWhole, freeChars } = historyWindow(sized, {
    budget: budget.totalChars,
    replayText: settings.model.replay === 'text',
    followUpChars,
    addedChars: toolChars + followUp.chars,
  });
  const messages = sized.flatMap(
    ({ message, files, membersNote, shrunkChars }, index): PlannedMessage<File>[] => {
      const isCurrent = index === sized.length - 1;
      // A host keeps its text, so its message may hold nothing but a follow-up's passages.
      const isEmpty = shrunkChars === 0 && !(isCurrent && followUp.files.length > 0);
      if (index < firstKept || isEmpty) return [];
      const role = message.role === 'user' ? 'user' : 'assistant';
      const planned = files.map((file) => planFile(index >= firstWhole ? file : { ...file, share: null }));
      return [{ id: message.id, role, isCurrent, files: planned, membersNote }];
    },
  );
  const files = messages.flatMap((message) => message.files);

  const pictureSources = [
    ...current.files.filter(({ share }) => share).map((own) => ({ ...own, isCurrent: true })),
    ...followUp.files.map((earlier) => ({ ...earlier, isCurrent: false })),
  ].map(({ file, choice, isCurrent }) => ({
    file,
    figures: choice?.figures ?? [],
    match: choice?.match ?? 0,
    isCurrent,
  }));

  return {
    settings,
    instructions: instructionsFor(settings.model, firstKept > 0),
    messages: fromFirstUserMessage(messages),
    followUp,
    excerpts: excerptsOf(files),
    passages: [
      ...files.flatMap(({ file, spans }) => spans.map((span) => ({ file, span }))),
      ...followUp.passages,
    ],
    guides: [
      ...files.filter(({ hasGuide }) => hasGuide),
      ...followUp.files.filter(({ choice }) => choice.searched === 'whole'),
    ].map(({ file }) => file),
    pictureTexts: [
      ...files.filter(({ pictureTexts }) => pictureTexts.length > 0),
      ...followUp.files.filter(({ choice }) => choice.pictureTexts?.length),
    ].map(({ file }) => file),
    pictures: settings.model.sees ? planPictures(pictureSources, settings) : [],
    followUpBudget: Math.max(0, Math.min(followUpChars, freeChars)),
    mostToolChars: budget.totalChars - current.fullChars - followUp.chars,
  };
}

function planFile<File extends PromptFile>({
  file,
  choice,
  share,
  pictureTexts,
  lacksMembers,
}: SizedFile<File>): PlannedFile<File> {
  const chosen = share && choice && !goesWhole(file, share.chars) ? choice.passages : [];
  const spans = worthLoading(
    chosen.map((span) => ({ span })),
    share?.chars ?? 0,
  ).map(({ span }) => span);
  return {
    file,
    share: share ?? NO_SHARE,
    spans,
    lacksMembers,
    hasGuide: spans.length > 0 && choice?.searched === 'whole',
    pictureTexts: share ? pictureTexts : [],
    searched: share ? choice?.searched : undefined,
  };
}

/** Some providers refuse a history that starts with an answer. */
export function fromFirstUserMessage<Message extends { role: string }>(messages: Message[]): Message[] {
  const first = messages.findIndex(({ role }) => role === 'user');
  return first < 0 ? [] : messages.slice(first);
}

function excerptsOf<File extends PromptFile>(files: PlannedFile<File>[]) {
  const largest = new Map<string, { file: File; chars: number }>();
  for (const { file, share } of files) {
    if (share.chars > (largest.get(file.resourceId)?.chars ?? 0)) {
      largest.set(file.resourceId, { file, chars: share.chars });
    }
  }
  return [...largest.values()];
}
