export { CommonModule, InjectSettings, SETTINGS, type Foundation } from './common.module.ts';
export { Database, migrate } from './database/database.ts';
export { toPage, type Page, type PageRequest } from './database/page.ts';
export type { Sql } from './database/sql.ts';
export { storable } from './database/storable.ts';
export { isUuid } from './ids.ts';
export { inBackground, log, nestLogger } from './log.ts';
export { invalidArgs, isOutage, isProblem, Problem, PROBLEMS, type ProblemCode } from './problem.ts';
export { answers, connectRedis } from './redis.ts';
export { runRole } from './run-role.ts';
export type { ModelSettings } from './settings/model-settings.ts';
export { settingsSchema } from './settings/settings-schema.ts';
export {
  loadSettings,
  mebibytes,
  requireSetting,
  SettingsError,
  type Settings,
} from './settings/settings.ts';
export { repeat, within } from './timing.ts';
