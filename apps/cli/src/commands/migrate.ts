import { migrate } from '#common';
import { loadSettings, requireSetting } from '#settings';

export async function migrateDatabase(): Promise<void> {
  const applied = await migrate(requireSetting(loadSettings(process.env), 'DATABASE_URL'));
  console.log(applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'The database is up to date.');
}
