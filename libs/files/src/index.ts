export { FAILURES, type Failure, type Status } from './file.entity.ts';
export { FilesModule } from './files.module.ts';
export { FilesRepository } from './files.repository.ts';
export { Files } from './files.ts';
export {
  PendingFilesRepository,
  type Outcome,
  type SettledFile,
  type TakenFile,
} from './pending-files.repository.ts';
export {
  JOIN_EXTRACTION,
  linkDescription,
  USER_FILE_COLUMNS,
  type ExtractionFacts,
  type FileDescription,
  type UserFile,
} from './user-file.ts';
