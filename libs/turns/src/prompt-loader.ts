import { Injectable } from '@nestjs/common';
import { isOutage, Problem, within } from '#common';
import { ExtractionsRepository, guideOf, IndexedFiles, PictureTexts, Pixels, requireReady } from '#content';
import { MessagesRepository } from '#conversations';
import type { Excerpt, Guide, LoadedPassage, PictureAddress, Span } from '#excerpt';
import type { Loaded, Picture, PromptPlan } from '#prompt';
import type { ChatFile } from '#tools';

/** A figure that takes longer to draw is left out. The drawing goes on, so a later turn has it. */
const FIGURE_PATIENCE_MS = 8000;

const spanKey = ({ resourceId }: ChatFile, { page, skip, chars }: Span) =>
  [resourceId, page, skip, chars].join();
const pictureKey = ({ resourceId }: ChatFile, { page, picture }: PictureAddress) =>
  [resourceId, page, picture].join();

/** All that has been loaded for one prompt. */
class PromptContent implements Loaded<ChatFile> {
  texts = new Map<string, string>();
  /** By extraction id. */
  excerpts = new Map<string, Excerpt>();
  readonly passages = new Map<string, LoadedPassage | undefined>();
  readonly guides = new Map<string, Guide>();
  readonly inPictures = new Map<string, Map<number, string>>();
  readonly pictures = new Map<string, Picture | undefined>();

  text = (id: string) => this.texts.get(id);
  excerpt = (file: ChatFile) => this.excerpts.get(String(file.attachment.extractionId));
  passage = (file: ChatFile, span: Span) => this.passages.get(spanKey(file, span));
  guide = (file: ChatFile) => this.guides.get(file.resourceId);
  pictureTexts = (file: ChatFile) => this.inPictures.get(file.resourceId);
  picture = (file: ChatFile, address: PictureAddress) => this.pictures.get(pictureKey(file, address));
}

/** Loads the text and the pixels that a plan asks for, and nothing else. */
@Injectable()
export class PromptLoader {
  constructor(
    private readonly messages: MessagesRepository,
    private readonly extractions: ExtractionsRepository,
    private readonly indexed: IndexedFiles,
    private readonly pixels: Pixels,
    private readonly pictureTexts: PictureTexts,
  ) {}

  /** `stored` has the ids of the messages whose text is kept here, and not by a host. */
  async load(plan: PromptPlan<ChatFile>, stored: Set<string>): Promise<PromptContent> {
    // Two files with the same bytes share an extraction, which then has to fill the larger budget.
    const budgets = plan.excerpts
      .toSorted((a, b) => a.chars - b.chars)
      .map(({ file, chars }) => [String(file.attachment.extractionId), chars] as const);
    const content = new PromptContent();
    [content.texts, content.excerpts] = await Promise.all([
      this.messages.texts(plan.messages.map(({ id }) => id).filter((id) => stored.has(id))),
      this.extractions.excerpts(new Map(budgets)),
      this.add(plan, content),
    ]);
    return content;
  }

  /** Loads the plan's passages, guides and pictures that `content` lacks. */
  async add(plan: PromptPlan<ChatFile>, content: PromptContent): Promise<void> {
    const newPassages = plan.passages.filter(({ file, span }) => !content.passages.has(spanKey(file, span)));
    const passages = [...Map.groupBy(newPassages, ({ file }) => file)].map(async ([file, wanted]) => {
      const spans = wanted.map(({ span }) => span);
      const { view } = await this.indexed.now(requireReady(file.attachment));
      const loaded = await view.passages(spans);
      for (const [at, span] of spans.entries()) content.passages.set(spanKey(file, span), loaded[at]);
    });
    const guides = plan.guides.map(async (file) => {
      const whole = await this.indexed.whole(requireReady(file.attachment));
      if (whole) content.guides.set(file.resourceId, guideOf(whole));
    });
    const inPictures = plan.pictureTexts.map(async (file) => {
      content.inPictures.set(file.resourceId, await this.pictureTexts.stored(file.attachment));
    });
    const pictures = plan.pictures
      .filter(({ file, address }) => !content.pictures.has(pictureKey(file, address)))
      .map(async ({ file, address, isFigure }) => {
        content.pictures.set(pictureKey(file, address), await this.picture(file, address, isFigure));
      });
    await Promise.all([...passages, ...guides, ...inPictures, ...pictures]);
  }

  /** A picture that cannot be had must not fail the turn: the model is told that it was not shown. */
  private picture(file: ChatFile, address: PictureAddress, isFigure: boolean): Promise<Picture | undefined> {
    const picture = this.pixels.forModel(file.attachment, address).catch((error: unknown) => {
      if (error instanceof Problem && (isFigure || !isOutage(error))) return undefined;
      throw error;
    });
    return isFigure ? within(FIGURE_PATIENCE_MS, picture) : picture;
  }
}
