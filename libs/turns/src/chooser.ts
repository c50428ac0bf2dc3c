import { isOutage, Problem } from '#common';
import { IndexedFiles, mayHoldPictures, requireReady, type IndexedFile, type Patience } from '#content';
import type { PictureAddress } from '#excerpt';
import { budgetOf, type Choice, type FileChoice, type FileReport, type PromptSettings } from '#prompt';
import { hasSomethingToMatch, namesPage, rankForQuestion, type FileRanking } from '#ranking';
import type { ChatFile } from '#tools';
import { Injectable } from '@nestjs/common';

/** How long a send waits for the rest of its files' text. After that it goes with what there is, and says so. */
const INDEX_PATIENCE_MS = { own: 6000, earlier: 3000 };
/** More are kept than fit, as a long one may have to be passed over for shorter ones. */
const KEPT_BUDGETS = 1.5;
/** A later message that does not ask about pictures gets at most so many of an earlier file's figures. */
const MOST_UNASKED_LATER_FIGURES = 2;
/** Where more than this share of a file's pages waits for OCR, the model is told that the file was not all searched. */
const UNREAD_SHARE_WORTH_TELLING = 0.1;

export interface FileMatch {
  file: ChatFile;
  choice: FileChoice;
}

interface Source {
  file: ChatFile;
  indexed: IndexedFile;
  searched: FileChoice['searched'];
}

/** Decides by a message's words which passages and figures of files the model is given. */
@Injectable()
export class Chooser {
  constructor(private readonly indexed: IndexedFiles) {}

  /** The choice for a message's own files. */
  async choose(
    files: ChatFile[],
    text: string,
    settings: PromptSettings,
    signal?: AbortSignal,
  ): Promise<Choice> {
    const chars = files.reduce((sum, { textChars }) => sum + textChars, 0);
    const allFit =
      chars <= budgetOf(settings).fileRoom &&
      files.every(({ truncated, parentId }) => !truncated && !parentId);
    const wanted = allFit ? files.filter((file) => mayHaveFigures(file, settings)) : files;
    const matches = await this.match(wanted, text, settings, { isLater: false, signal });
    return Object.fromEntries(matches.map(({ file, choice }) => [file.resourceId, choice]));
  }

  /** What a later message matches in earlier files. Undefined if, by its `report`, the prompt lacks nothing of them. */
  async followUp(
    files: ChatFile[],
    report: FileReport[],
    { text, settings, signal }: { text: string; settings: PromptSettings; signal?: AbortSignal | undefined },
  ): Promise<FileMatch[] | undefined> {
    const whole = new Set(
      report
        .filter(({ truncated, pagesNotShown }) => !truncated && pagesNotShown.length === 0)
        .map(({ resourceId }) => resourceId),
    );
    if (files.every((file) => whole.has(file.resourceId) && !mayHaveFigures(file, settings)))
      return undefined;
    return this.match(files, text, settings, { isLater: true, signal });
  }

  private async match(
    files: ChatFile[],
    text: string,
    settings: PromptSettings,
    { isLater, signal }: { isLater: boolean; signal: AbortSignal | undefined },
  ): Promise<FileMatch[]> {
    if (!hasSomethingToMatch(text)) return [];
    const withText = files.filter(
      ({ kind, removed, pixels }) => kind !== 'link' && !removed && (kind === 'pdf' || !pixels),
    );
    const admitted = await this.indexed.admit(withText.map(({ attachment }) => attachment));
    const readable = withText.filter(({ attachment }) => admitted.has(attachment));
    const sources = await Promise.all(
      readable.map((file) =>
        this.sourceOf(file, text, settings, { ms: INDEX_PATIENCE_MS[isLater ? 'earlier' : 'own'], signal }),
      ),
    );
    const rankings = await rankForQuestion(
      sources.map(({ file, indexed }) => ({ ...indexed, pages: file.pages })),
      text,
    );
    return sources.flatMap(({ file, searched }, at) => {
      const ranking = rankings[at];
      if (!ranking) return [];
      let left = KEPT_BUDGETS * settings.limits.historyChars;
      const passages = ranking.passages
        .filter(({ chars }) => (left -= chars) + chars > 0)
        .map(({ page, skip, chars, focus }) => ({ page, skip, chars, focus }));
      const figures = mayHaveFigures(file, settings) ? figuresOf(file, ranking, isLater) : [];
      const isEmpty = passages.length + figures.length === 0 && ranking.match === 0 && searched !== 'start';
      const choice = {
        match: ranking.match,
        passages,
        figures: figures.slice(0, settings.limits.maxScanPages),
        searched,
      };
      return isEmpty ? [] : { file, choice };
    });
  }

  private async sourceOf(
    file: ChatFile,
    text: string,
    settings: PromptSettings,
    patience: Patience,
  ): Promise<Source> {
    const ready = requireReady(file.attachment);
    // The printed numbers of a PDF's pages are known only once it has been read whole.
    const needsWhole =
      (file.truncated && !file.pixels) || (file.kind === 'pdf' && !file.pixels && namesPage(text));
    const whole = needsWhole ? await this.indexed.onceWhole(ready, patience).catch(unlessOutage) : null;
    const indexed = whole ?? (await this.indexed.now(ready));
    if (indexed.covers === 'excerpt')
      return { file, indexed, searched: whole === undefined && file.truncated ? 'start' : 'excerpt' };

    const unread = indexed.view.unreadPages.length;
    if (settings.model.sees || unread === 0) return { file, indexed, searched: 'whole' };
    // This starts OCR, for the sake of later messages.
    await this.indexed.onceRecognised(ready, { ...patience, ms: 0 }).catch(unlessOutage);
    return {
      file,
      indexed,
      searched: unread > (file.pages ?? 0) * UNREAD_SHARE_WORTH_TELLING ? 'start' : 'whole',
    };
  }
}

/** A file that cannot be read to its end still has its start to choose from. */
function unlessOutage(error: unknown): null {
  if (error instanceof Problem && !isOutage(error)) return null;
  if (error instanceof Problem && error.code === 'storage_unavailable') return null;
  throw error;
}

function mayHaveFigures({ attachment }: ChatFile, { model }: PromptSettings): boolean {
  return model.sees && mayHoldPictures(attachment);
}

/** A PDF's figure goes as its whole page, which has its caption and its legend too. */
function figuresOf(file: ChatFile, { figures }: FileRanking, isLater: boolean): PictureAddress[] {
  const wanted = figures.filter(
    ({ isAskedFor }, rank) => !isLater || isAskedFor || rank < MOST_UNASKED_LATER_FIGURES,
  );
  if (file.kind !== 'pdf') return wanted.flatMap(({ pictures }) => pictures.map((picture) => ({ picture })));
  return [...new Set(wanted.flatMap(({ page }) => page ?? []))].map((page) => ({ page }));
}
