export type { Blob, ObjectBlob } from './blob.ts';
export { Blobs } from './blobs.ts';
export { chooseDriver } from './drivers/choose-driver.ts';
export { KeysRepository } from './keys.repository.ts';
export { ObjectsRepository } from './objects.repository.ts';
export { Spool, type SpooledFile } from './spool.ts';
export { StorageSweeper } from './storage-sweeper.ts';
export { StorageModule } from './storage.module.ts';
export { Variants, type PictureSize, type Variant, type VariantName } from './variants.ts';
