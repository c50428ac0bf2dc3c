import { Injectable } from '@nestjs/common';
import { IndexedFiles, mayHoldPictures, requireReady, withoutWorker, type IndexedFile } from '#content';
import type { PictureAddress } from '#excerpt';
import { budgetOf, type Choice, type FileChoice, type FileReport, type PromptSettings } from '#prompt';
import { hasSomethingToMatch, namesPage, rankForQuestion, type FileRanking } from '#ranking';
import type { ChatFile } from '#tools';
import { isNamedMember, rankedAsNamed } from './named-members.ts';
import { PictureTextChooser } from './picture-text-chooser.ts';

/** How long a send waits for its own files' text, and for earlier ones'. Then it goes with what there is, and says so. */
const PATIENCE_MS = { own: 6000, earlier: 3000 };
/** Any model has room for this much. More may have to be cut for its tokens, which are counted only after the choice. */
const ALWAYS_FITTING_CHARS = 2000;
/** More passages are kept than fit the budget, as a long one may have to be passed over for shorter ones. */
const KEPT_BUDGETS = 1.5;
/** A later message that does not ask about pictures gets at most so many of an earlier file's figures. */
const MOST_UNASKED_LATER_FIGURES = 2;
/** Where more than this share of a file's pages waits for OCR, the model is told that not all was searched. */
const UNREAD_SHARE_WORTH_TELLING = 0.1;

export interface FileMatch {
  file: ChatFile;
  choice: FileChoice;
}

interface Message {
  text: string;
  settings: PromptSettings;
  signal: AbortSignal | undefined;
}

interface Source {
  file: ChatFile;
  indexed: IndexedFile;
  searched: FileChoice['searched'];
}

/** Decides by a message's words which passages and figures of files the model is given. */
@Injectable()
export class Chooser {
  constructor(
    private readonly indexed: IndexedFiles,
    private readonly pictureTexts: PictureTextChooser,
  ) {}

  /** The choice for a message's own files. */
  async choose(files: ChatFile[], message: Message): Promise<Choice> {
    const { text, settings } = message;
    const chars = files.reduce((sum, { textChars }) => sum + textChars, 0);
    const allFit =
      chars <= Math.min(ALWAYS_FITTING_CHARS, budgetOf(settings).fileChars) &&
      files.every(({ truncated, parentId }) => !truncated && !parentId);
    const hasQuestion = hasSomethingToMatch(text);
    // A model that cannot see is given the text of pictures whatever the message says.
    const wantsPictures = hasQuestion || !settings.model.sees;
    const wanted = files.filter(
      ({ attachment }) => (hasQuestion && !allFit) || (wantsPictures && mayHoldPictures(attachment)),
    );
    const matches = await this.match(wanted, message, false);
    // A picture has no text to rank, so only its name can choose it.
    const lowerCase = text.toLowerCase();
    const choice: FileChoice = { match: 1, passages: [], figures: [], searched: 'excerpt' };
    const named = files.filter((file) => isNamedMember(file, lowerCase)).map((file) => ({ file, choice }));
    return Object.fromEntries([...named, ...matches].map(({ file, choice }) => [file.resourceId, choice]));
  }

  /** What a later message matches in earlier files. Undefined if, by its `report`, the prompt lacks nothing of them. */
  async followUp(
    files: ChatFile[],
    report: FileReport[],
    message: Message,
  ): Promise<FileMatch[] | undefined> {
    const whole = report.filter(({ truncated, pagesNotShown }) => !truncated && pagesNotShown.length === 0);
    const wholeIds = new Set(whole.map(({ resourceId }) => resourceId));
    if (files.every(({ resourceId, attachment }) => wholeIds.has(resourceId) && !mayHoldPictures(attachment)))
      return undefined;
    return hasSomethingToMatch(message.text) ? this.match(files, message, true) : [];
  }

  private async match(files: ChatFile[], message: Message, isLater: boolean): Promise<FileMatch[]> {
    const { text, settings, signal } = message;
    const withText = files.filter(
      ({ kind, removed, pixels }) => kind !== 'link' && !removed && (kind === 'pdf' || !pixels),
    );
    if (withText.length === 0) return [];
    const deadline = Date.now() + PATIENCE_MS[isLater ? 'earlier' : 'own'];
    const admitted = await this.indexed.admit(withText.map(({ attachment }) => attachment));
    const readable = withText.filter(({ attachment }) => admitted.has(attachment));
    const sources = await Promise.all(readable.map((file) => this.sourceOf(file, message, deadline)));
    const rankings = await rankForQuestion(
      sources.map(({ file, indexed }) => ({ ...indexed, pages: file.pages })),
      text,
    );
    const inPictures = settings.model.sees
      ? []
      : await this.pictureTexts.choose(sources, text, { signal, ms: deadline - Date.now() });

    const lowerCase = text.toLowerCase();
    return sources.flatMap(({ file, indexed, searched }, at) => {
      const byWords = rankings[at];
      if (!byWords) return [];
      const ranking = isNamedMember(file, lowerCase) ? rankedAsNamed(byWords, indexed) : byWords;
      let left = KEPT_BUDGETS * settings.limits.historyChars;
      const ranked =
        isLater && file.kind === 'sheet' ? withHeaders(ranking.passages, indexed) : ranking.passages;
      const passages = ranked.filter(({ chars }) => (left -= chars) + chars > 0);
      const figures = settings.model.sees
        ? figuresOf(file, ranking, isLater).slice(0, settings.limits.maxScanPages)
        : [];
      const pictureTexts = (inPictures[at] ?? [])
        .filter(({ matches }) => matches || !isLater)
        .map(({ picture, chars }) => ({ picture, chars }));
      const isEmpty =
        passages.length + figures.length + pictureTexts.length === 0 &&
        ['whole', 'excerpt'].includes(searched);
      return isEmpty
        ? []
        : { file, choice: { match: ranking.match, passages, figures, pictureTexts, searched } };
    });
  }

  private async sourceOf(
    file: ChatFile,
    { text, settings, signal }: Message,
    deadline: number,
  ): Promise<Source> {
    const ready = requireReady(file.attachment);
    // The printed numbers of a PDF's pages are known only once it has been read whole.
    const needsWhole =
      !file.pixels &&
      hasSomethingToMatch(text) &&
      (file.truncated || (file.kind === 'pdf' && namesPage(text)));
    const whole =
      needsWhole &&
      (await this.indexed.onceWhole(ready, { signal, ms: deadline - Date.now() }).catch(withoutWorker));
    const indexed = whole || (await this.indexed.now(ready));
    if (indexed.covers === 'excerpt') {
      const lacksRest = needsWhole && file.truncated;
      return { file, indexed, searched: lacksRest ? (whole === null ? 'unreadable' : 'start') : 'excerpt' };
    }

    const unread = indexed.view.unreadPages.length;
    if (settings.model.sees || unread === 0) return { file, indexed, searched: 'whole' };
    // This starts OCR, for the sake of later messages.
    await this.indexed.onceRecognised(ready, { signal, ms: 0 }).catch(withoutWorker);
    return {
      file,
      indexed,
      searched: unread > (file.pages ?? 0) * UNREAD_SHARE_WORTH_TELLING ? 'start' : 'whole',
    };
  }
}

/** A PDF's figure goes as its whole page, which has its caption and its legend too. */
function figuresOf(
  { kind, attachment }: ChatFile,
  { figures }: FileRanking,
  isLater: boolean,
): PictureAddress[] {
  if (!mayHoldPictures(attachment)) return [];
  const wanted = figures.filter(
    ({ isAskedFor }, rank) => !isLater || isAskedFor || rank < MOST_UNASKED_LATER_FIGURES,
  );
  if (kind !== 'pdf') return wanted.flatMap(({ pictures }) => pictures.map((picture) => ({ picture })));
  return [...new Set(wanted.flatMap(({ page }) => page ?? []))].map((page) => ({ page }));
}

/** Rows mean nothing without their sheet's header, which the prompt lacks once the file's message has shrunk. */
function withHeaders(passages: FileRanking['passages'], { parts }: IndexedFile): FileRanking['passages'] {
  const starts = parts.flatMap((part) => part.passages.filter(({ skip }) => skip === 0));
  return passages.flatMap((passage, rank) => {
    const isSheetsBest = passages.findIndex(({ page }) => page === passage.page) === rank;
    const start = isSheetsBest && passage.skip > 0 && starts.find(({ page }) => page === passage.page);
    return start ? [passage, { page: start.page, skip: 0, chars: start.chars, focus: 0 }] : passage;
  });
}
