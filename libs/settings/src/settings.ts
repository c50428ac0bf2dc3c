import { isIPv6 } from 'node:net';
import type { z } from 'zod';
import { settingsSchema } from './settings-schema.ts';

export type Settings = z.output<typeof settingsSchema> & { PUBLIC_URL: string; DEFAULT_MODEL: string };

/** Its message names the setting, never the value, which may be a secret. */
export class SettingsError extends Error {
  override readonly name = 'SettingsError';
}

/** Checks every setting at once. An empty value counts as unset, as `.env` files and Compose produce those. */
export function loadSettings(env: Record<string, string | undefined>): Settings {
  const parsed = settingsSchema.safeParse(
    Object.fromEntries(Object.entries(env).filter(([, value]) => value)),
  );
  if (!parsed.success) {
    const faults = parsed.error.issues.map(
      ({ path, message }) => `Bad setting ${path.join('.')}: ${message}`,
    );
    throw new SettingsError(faults.join('\n'));
  }
  const settings = parsed.data;
  const modelNames = Object.keys(settings.MODELS);
  for (const name of ['DEFAULT_MODEL', 'VISION_MODEL'] as const) {
    if (settings[name] !== undefined && !modelNames.includes(settings[name])) {
      throw new SettingsError(`Bad setting ${name}: must be a name in MODELS (${modelNames.join(', ')})`);
    }
  }
  // Without these two, a token that the same keys signed for any other product would be let in.
  for (const name of ['JWT_ISSUER', 'JWT_AUDIENCE'] as const) {
    if (settings.JWT_JWKS_URL !== undefined && settings[name] === undefined)
      throw new SettingsError(`Missing setting ${name}: JWT_JWKS_URL needs it`);
  }
  const describer = settings.VISION_MODEL === undefined ? undefined : settings.MODELS[settings.VISION_MODEL];
  if (describer?.provider === 'external' || describer?.vision === false) {
    throw new SettingsError('Bad setting VISION_MODEL: must be a model that Attache can call, and that sees');
  }
  return {
    ...settings,
    PUBLIC_URL: settings.PUBLIC_URL ?? localUrl(settings.HOST, settings.PORT),
    DEFAULT_MODEL: settings.DEFAULT_MODEL ?? String(modelNames[0]),
  };
}

/** For the settings that only some roles need. */
export function requireSetting<Name extends keyof Settings>(
  settings: Settings,
  name: Name,
): NonNullable<Settings[Name]> {
  const value = settings[name];
  if (value == null) throw new SettingsError(`Missing setting ${name}`);
  return value;
}

function localUrl(host: string, port: number): string {
  if (host === '0.0.0.0' || host === '::') return `http://127.0.0.1:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
