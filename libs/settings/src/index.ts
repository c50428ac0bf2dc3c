export { containerLimits, mebibytes } from '#limits';
export { LEAST_CONTEXT_TOKENS, type ModelSettings } from './model-settings.ts';
export { settingsSchema } from './settings-schema.ts';
export { loadSettings, requireSetting, SettingsError, type Settings } from './settings.ts';
