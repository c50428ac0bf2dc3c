import { describeFile } from './describe-file.ts';
import { withFocus } from './fit-passages.ts';
import { renderFollowUp, type Given } from './follow-up.ts';
import { sum } from './lists.ts';
import { renderPictureTexts } from './picture-texts.ts';
import { pictureLabel, type NotShownReason } from './pixel-notes.ts';
import type { PlannedPicture } from './plan-pictures.ts';
import { fromFirstUserMessage, type PlannedFile, type PromptPlan } from './plan-prompt.ts';
import { charsOf, pagesOf } from './render-chosen.ts';
import { NO_SHARE, renderFile } from './render-file.ts';
import type { Piece } from './stretches.ts';
import type { FileReport, Loaded, Part, Picture, PromptFile } from './types.ts';

export interface Prompt {
  instructions: string;
  /**
   * Without notices, and without empty and dropped messages. `parts` are each file's, then those of a follow-up,
   * and then the message's text.
   */
  messages: { id: string; role: 'user' | 'assistant'; parts: Part[]; fileParts: Part[][] }[];
  /** One entry for each file in `messages`. For a file that is there twice, its later appearance. */
  report: FileReport[];
  /** By resource id, the text that the messages' own files bring. */
  given: Map<string, Given>;
  /** What the prompt has used of the limits on pictures, which those of tool results share. */
  pictures: { count: number; encodedBytes: number };
  /** How many of those pictures are figures, which a turn can do without. */
  figures: number;
}

type Admitted<File> = PlannedPicture<File> & { picture: Picture };

export function renderPrompt<File extends PromptFile>(plan: PromptPlan<File>, loaded: Loaded<File>): Prompt {
  const { model } = plan.settings;
  const { admitted, missing } = admitPictures(plan, loaded);
  const reports = new Map<string, FileReport>();
  const given = new Map<string, Given>();
  const shownOf = (file: File) => admitted.filter((entry) => entry.file === file).sort(inDocumentOrder);

  const reasonFor = (file: File, isCurrent: boolean): NotShownReason => {
    if (!model.sees) return 'blind';
    if (!isCurrent) return 'past';
    return missing.has(file) || !file.rehydratable ? 'missing' : 'limit';
  };

  const partsOfFile = (
    { file, share, spans, hasGuide, searched, pictureTexts, lacksMembers }: PlannedFile<File>,
    isCurrent: boolean,
  ) => {
    const shown = isCurrent ? shownOf(file) : [];
    const content = {
      share,
      excerpt: share.chars > 0 ? loaded.excerpt(file) : undefined,
      candidates: spans.flatMap((span) => withFocus(loaded.passage(file, span), span)),
      guide: hasGuide ? loaded.guide(file) : undefined,
      searched,
      pictureText: renderPictureTexts(pictureTexts, loaded.pictureTexts(file)),
      showing: { pages: pagesIn(shown), reason: reasonFor(file, isCurrent) },
    };
    const rendered = renderFile(file, content, model);
    reports.set(file.resourceId, {
      ...rendered.report,
      truncated: rendered.report.truncated || lacksMembers,
    });
    const before = given.get(file.resourceId) ?? { spans: [], pictures: [] };
    given.set(file.resourceId, {
      spans: [...before.spans, ...rendered.given],
      pictures: [...before.pictures, ...pictureTexts.map(({ picture }) => picture)],
    });
    return withPictures(rendered.text, shown);
  };

  const partsOfFollowUp = () => {
    const candidates = plan.followUp.passages.flatMap(({ file, span }) =>
      withFocus(loaded.passage(file, span), span).map((candidate) => ({ ...candidate, file })),
    );
    return renderFollowUp(plan.followUp, candidates, loaded, model.tools).flatMap(
      ({ file, text, pieces }) => {
        const shown = shownOf(file);
        if (!text && shown.length === 0) return [];
        const showing = { pages: [], reason: reasonFor(file, false) };
        const earlier =
          reports.get(file.resourceId) ?? renderFile(file, { share: NO_SHARE, showing }, model).report;
        reports.set(file.resourceId, withFollowUp(earlier, pieces, pagesIn(shown)));
        return withPictures(`${describeFile(file)}\n${text}`, shown);
      },
    );
  };

  const messages = plan.messages.map(({ id, role, isCurrent, files, membersNote }) => {
    const fileParts = files.map((file) => partsOfFile(file, isCurrent));
    const parts = fileParts.flat();
    if (membersNote) parts.push({ type: 'text', text: membersNote });
    if (isCurrent) parts.push(...partsOfFollowUp());
    const text = loaded.text(id);
    if (text?.trim()) parts.push({ type: 'text', text });
    return { id, role, parts, fileParts };
  });

  return {
    instructions: plan.instructions,
    messages: fromFirstUserMessage(messages.filter(({ parts }) => parts.length > 0)),
    report: [...reports.values()],
    given,
    pictures: {
      count: admitted.length,
      encodedBytes: sum(admitted.map(({ picture }) => encodedBytes(picture))),
    },
    figures: admitted.filter(({ isFigure }) => isFigure).length,
  };
}

function withFollowUp(report: FileReport, pieces: Piece[], pagesShown: number[]): FileReport {
  const pages = [...new Set([...report.pages, ...pagesOf(pieces)])].sort((a, b) => a - b);
  const chars = report.chars + charsOf(pieces);
  const pagesNotShown = report.pagesNotShown.filter(
    (page) => !pages.includes(page) && !pagesShown.includes(page),
  );
  return {
    ...report,
    sentAs: chars > 0 ? 'text' : pagesShown.length > 0 ? 'pixels' : report.sentAs,
    chars,
    pages,
    pagesShown,
    pagesNotShown,
  };
}

function inDocumentOrder({ address: a }: Admitted<unknown>, { address: b }: Admitted<unknown>): number {
  return (a.page ?? a.picture) - (b.page ?? b.picture);
}

function pagesIn(shown: Admitted<unknown>[]): number[] {
  return shown.flatMap(({ address }) => address.page ?? []);
}

function withPictures(text: string, shown: Admitted<PromptFile>[]): Part[] {
  const pictures = shown.flatMap(({ file, address, picture: { bytes, mimeType } }): Part[] => [
    { type: 'text', text: pictureLabel(file, address) },
    { type: 'picture', page: 1, ...address, bytes, mimeType },
  ]);
  return [{ type: 'text', text }, ...pictures];
}

/** A picture's size in base64, which is what `MAX_REQUEST_MB` counts. */
export function encodedBytes(picture: Picture): number {
  return 4 * Math.ceil(picture.bytes.length / 3);
}

function admitPictures<File extends PromptFile>(plan: PromptPlan<File>, loaded: Loaded<File>) {
  const admitted: Admitted<File>[] = [];
  const missing = new Set<File>();
  let left = plan.settings.limits.maxRequestMb * 2 ** 20;
  for (const planned of plan.pictures) {
    const picture = loaded.picture(planned.file, planned.address);
    if (!picture) {
      if (!planned.isFigure) missing.add(planned.file);
    } else if (encodedBytes(picture) <= left) {
      left -= encodedBytes(picture);
      admitted.push({ ...planned, picture });
    }
  }
  return { admitted, missing };
}
