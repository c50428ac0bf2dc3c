import { AttachmentQueries } from '#attachments';
import { Database } from '#common';
import { requireSetting } from '#settings';
import { chooseDriver, ObjectsRepository } from '#storage';
import { joinedSettings } from '../run-file.ts';

export async function locate(id: string): Promise<void> {
  const settings = joinedSettings();
  const database = await Database.connect(requireSetting(settings, 'DATABASE_URL'));
  try {
    const attachment = await new AttachmentQueries(database).find(id);
    if (!attachment) throw new Error('not_found: No attachment has this id.');
    if (attachment.objectId === null)
      throw new Error('resource_missing: This is a link, which has no bytes here.');
    const { key } = await new ObjectsRepository(database).get(attachment.objectId);
    if (key === null)
      throw new Error('This is a small member of a mail or a zip, whose bytes are in PostgreSQL.');
    console.log(chooseDriver(settings).locate(key));
  } finally {
    await database.close();
  }
}
