export { Blobs, type Blob, type ObjectBlob } from './blobs.ts';
export { chooseDriver } from './drivers/choose-driver.ts';
export { Objects } from './objects.ts';
export { Spool, type SpooledFile } from './spool.ts';
export { StorageSweeper } from './storage-sweeper.ts';
export { StorageModule } from './storage.module.ts';
export { Variants, type PictureSize, type Variant } from './variants.ts';
