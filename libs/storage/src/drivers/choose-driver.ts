import { requireSetting, type Settings } from '#settings';
import { FolderDriver } from './folder-driver.ts';
import { S3Driver } from './s3-driver.ts';
import type { StorageDriver } from './storage-driver.ts';

/** Throws a SettingsError when neither a folder nor a server is fully set. It connects to nothing. */
export function chooseDriver(settings: Settings): StorageDriver {
  if (settings.STORAGE_DIR !== undefined) return new FolderDriver(settings.STORAGE_DIR);
  return new S3Driver({
    endpoint: requireSetting(settings, 'S3_ENDPOINT'),
    accessKey: requireSetting(settings, 'S3_ACCESS_KEY'),
    secretKey: requireSetting(settings, 'S3_SECRET_KEY'),
    bucket: settings.S3_BUCKET,
    region: settings.S3_REGION,
  });
}
