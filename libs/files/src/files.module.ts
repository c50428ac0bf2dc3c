import { Module } from '@nestjs/common';
import { StorageModule } from '#storage';
import { FilesRepository } from './files.repository.ts';
import { Files } from './files.ts';
import { PendingFilesRepository } from './pending-files.repository.ts';

const providers = [Files, FilesRepository, PendingFilesRepository];

@Module({ imports: [StorageModule], providers, exports: providers })
export class FilesModule {}
