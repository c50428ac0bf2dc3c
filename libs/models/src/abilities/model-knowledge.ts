import type { Environment, Model } from '../model.ts';
import type { Abilities, Told } from './abilities.ts';
import { askProvider } from './ask-provider.ts';
import { seesByCatalogue } from './catalogue.ts';

const KEEP_ANSWER_MS = 10 * 60_000;
const KEEP_SILENCE_MS = 10_000;

/** What this process knows of one model: its settings, its provider's answers, and what refusals have shown. */
export class ModelKnowledge {
  private readonly model: Model;
  private readonly env: Environment;
  private asked: { told: Promise<Told>; expiresAt: number } | undefined;
  private learnt: Pick<Told, 'tools' | 'contextTokens'> & { expiresAt: number } = { expiresAt: 0 };

  constructor(model: Model, env: Environment) {
    this.model = model;
    this.env = env;
  }

  async sees(): Promise<boolean> {
    return this.model.vision ?? (await this.told()).sees ?? seesByCatalogue(this.model);
  }

  async abilities(): Promise<Abilities> {
    const { model } = this;
    const told = await this.told();
    const learnt = Date.now() < this.learnt.expiresAt ? this.learnt : undefined;
    const truncatesSilently = told.server === 'ollama';
    // A setting cannot enlarge Ollama's context, and trusting it would lose the start of the prompt.
    const limits = [
      model.contextTokens ?? told.contextTokens,
      truncatesSilently ? told.contextTokens : undefined,
      learnt?.contextTokens,
    ].filter((limit) => limit !== undefined);
    return {
      sees: await this.sees(),
      tools: model.tools && told.tools !== false && learnt?.tools !== false,
      contextTokens: limits.length > 0 ? Math.min(...limits) : undefined,
      truncatesSilently,
    };
  }

  /** Callers share one request, and its answer is kept for a while. */
  told(): Promise<Told> {
    return this.asked && Date.now() < this.asked.expiresAt ? this.asked.told : this.ask();
  }

  async load(signal = new AbortController().signal): Promise<void> {
    if (!(await this.told()).isContextGuessed) return;
    // Uploads and previews go on with the guess meanwhile.
    const told = await askProvider(this.model, this.env, signal);
    if (told && !signal.aborted)
      this.asked = { told: Promise.resolve(told), expiresAt: Date.now() + KEEP_ANSWER_MS };
  }

  learn(lesson: Pick<Told, 'tools' | 'contextTokens'>): void {
    const earlier = Date.now() < this.learnt.expiresAt && this.learnt;
    this.learnt = { ...earlier, ...lesson, expiresAt: Date.now() + KEEP_ANSWER_MS };
  }

  private ask(): Promise<Told> {
    const last = this.asked;
    const next = {
      expiresAt: Infinity,
      told: askProvider(this.model, this.env).then(async (answer): Promise<Told> => {
        next.expiresAt = Date.now() + (answer ? KEEP_ANSWER_MS : KEEP_SILENCE_MS);
        // A listing that is down for a moment must not make a model blind.
        return answer ?? (await last?.told) ?? {};
      }),
    };
    this.asked = next;
    return next.told;
  }
}
