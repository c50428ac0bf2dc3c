import { budgetOf, promptLimits } from '#prompt';
import { SettingsError, type Settings } from '#settings';

/** A short question, with no file. */
const LEAST_MESSAGE_CHARS = 100;

/** Refuses settings under which the instructions alone fill a model's context, so that every message would be too long. */
export function requireUsableContext(settings: Settings): void {
  const limits = promptLimits(settings);
  for (const [name, model] of Object.entries(settings.MODELS)) {
    const contextChars = Math.min(limits.contextChars, model.contextChars ?? Infinity);
    const lacking =
      LEAST_MESSAGE_CHARS - budgetOf({ limits, model: { ...model, sees: model.vision ?? true } }).totalChars;
    if (lacking <= 0) continue;
    const setting = contextChars === model.contextChars ? `MODELS.${name}.contextChars` : 'CONTEXT_CHARS';
    throw new SettingsError(
      `Bad setting ${setting}: must be at least ${contextChars + lacking}, to hold the instructions and a message`,
    );
  }
}
