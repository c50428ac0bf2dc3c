import { Module } from '@nestjs/common';
import { AttachmentsModule } from '#attachments';
import { SubscriberModule } from '#common';
import { FilesModule } from '#files';
import { ModelsModule } from '#models';
import { SessionsModule } from '#sessions';
import { StorageModule } from '#storage';
import { Comparisons } from './comparisons/comparisons.ts';
import { Addresses } from './downloads/addresses.ts';
import { ExtractionsRepository } from './extractions/extractions.repository.ts';
import { Extractor } from './extractions/extractor.ts';
import { FileProcessor } from './extractions/file-processor.ts';
import { Reconciler } from './extractions/reconciler.ts';
import { Transcriber } from './extractions/transcriber.ts';
import { JobWaiter } from './job-waiter.ts';
import { MemberStore } from './members/member-store.ts';
import { Unpacker } from './members/unpacker.ts';
import { Parsers } from './parsers.ts';
import { PictureTextReader } from './pictures/picture-text-reader.ts';
import { PictureTextsRepository } from './pictures/picture-texts.repository.ts';
import { PictureTexts } from './pictures/picture-texts.ts';
import { Pixels } from './pictures/pixels.ts';
import { RequestParsers } from './request-parsers.ts';
import { Guides } from './search/guides.ts';
import { IndexedFiles } from './search/indexed-files.ts';
import { Quotes } from './search/quotes.ts';
import { RankedSearch } from './search/ranked-search.ts';
import { TextIndexer } from './search/text-indexer.ts';
import { TextIndexesRepository } from './search/text-indexes.repository.ts';
import { Queries } from './tables/queries.ts';
import { TableBuilder } from './tables/table-builder.ts';
import { PageReader } from './text/page-reader.ts';
import { TextChunksRepository } from './text/text-chunks.repository.ts';
import { WholeTextReader } from './text/whole-text-reader.ts';
import { WholeText } from './text/whole-text.ts';
import { WholeFilePool } from './whole-file-pool.ts';

const imports = [AttachmentsModule, FilesModule, StorageModule];
const shared = [
  Parsers,
  ExtractionsRepository,
  TextChunksRepository,
  TextIndexesRepository,
  PictureTextsRepository,
];

const search = [IndexedFiles, RankedSearch, Guides, Quotes, PictureTexts];
const calls = [
  ...shared,
  ...search,
  RequestParsers,
  JobWaiter,
  WholeText,
  Queries,
  Comparisons,
  Pixels,
  Addresses,
];

/** The calls that ask for a file's content. An API imports this. */
@Module({ imports: [...imports, SessionsModule, SubscriberModule], providers: calls, exports: calls })
export class ContentModule {}

const jobs = [FileProcessor, Reconciler, WholeTextReader, TextIndexer, PictureTextReader, TableBuilder];

/** The jobs that make a file's content. A worker imports this. */
@Module({
  imports: [...imports, ModelsModule, SessionsModule],
  providers: [...shared, ...jobs, WholeFilePool, Extractor, Transcriber, Unpacker, MemberStore, PageReader],
  exports: jobs,
})
export class ContentJobsModule {}
