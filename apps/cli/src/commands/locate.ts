import { Database, isUuid } from '#common';
import { requireSetting } from '#settings';
import { chooseDriver } from '#storage';
import { joinedSettings } from '../run-file.ts';

export async function locate(id: string): Promise<void> {
  const settings = joinedSettings();
  const database = await Database.connect(requireSetting(settings, 'DATABASE_URL'));
  try {
    const row = await database.first<{ key: string | null }>(
      'SELECT o.key FROM attachments a LEFT JOIN objects o ON o.id = a.object_id WHERE a.id = $1',
      [isUuid(id) ? id : null],
    );
    if (!row) throw new Error('not_found: No attachment has this id.');
    if (row.key === null) throw new Error('resource_missing: This is a link, which has no bytes here.');
    console.log(chooseDriver(settings).locate(row.key));
  } finally {
    await database.close();
  }
}
