import type { ClientOptions } from 'minio';
import { requireSetting, type Settings } from '#settings';
import { FolderDriver } from './folder-driver.ts';
import { RoleCredentials } from './role-credentials.ts';
import { S3Driver } from './s3-driver.ts';
import type { StorageDriver } from './storage-driver.ts';

/** Throws a SettingsError when neither a folder nor a server is fully set. It connects to nothing. */
export function chooseDriver(settings: Settings): StorageDriver {
  if (settings.STORAGE_DIR !== undefined) return new FolderDriver(settings.STORAGE_DIR);
  return new S3Driver(requireSetting(settings, 'S3_ENDPOINT'), settings.S3_BUCKET, {
    region: settings.S3_REGION,
    pathStyle: settings.S3_ADDRESSING === 'path',
    // The cast is needed because minio declares its CommonJS types for the client, and other types for its providers.
    ...(settings.S3_CREDENTIALS === 'iam'
      ? { credentialsProvider: new RoleCredentials() as unknown as ClientOptions['credentialsProvider'] }
      : {
          accessKey: requireSetting(settings, 'S3_ACCESS_KEY'),
          secretKey: requireSetting(settings, 'S3_SECRET_KEY'),
          sessionToken: settings.S3_SESSION_TOKEN,
        }),
  });
}
