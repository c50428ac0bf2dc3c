export { LEAST_CONTEXT_TOKENS, type ModelSettings } from './model-settings.ts';
export { settingsSchema } from './settings-schema.ts';
export {
  containerLimits,
  loadSettings,
  mebibytes,
  requireSetting,
  SettingsError,
  type Settings,
} from './settings.ts';
