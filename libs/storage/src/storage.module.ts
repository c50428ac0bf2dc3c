import { Module } from '@nestjs/common';
import { SETTINGS } from '#common';
import { Blobs } from './blobs.ts';
import { DerivedQuota } from './derived-quota.ts';
import { chooseDriver } from './drivers/choose-driver.ts';
import { StorageDriver } from './drivers/storage-driver.ts';
import { KeysRepository } from './keys.repository.ts';
import { LocalCopies } from './local-copies.ts';
import { ObjectsRepository } from './objects.repository.ts';
import { Spool } from './spool.ts';
import { StorageCheck } from './storage-check.ts';
import { StorageSweeper } from './storage-sweeper.ts';
import { Variants } from './variants.ts';

const services = [
  Spool,
  StorageCheck,
  LocalCopies,
  Blobs,
  ObjectsRepository,
  KeysRepository,
  DerivedQuota,
  Variants,
  StorageSweeper,
];

@Module({
  providers: [{ provide: StorageDriver, inject: [SETTINGS], useFactory: chooseDriver }, ...services],
  exports: services,
})
export class StorageModule {}
