export { CleanupModule } from './cleanup.module.ts';
export { Cleanup } from './cleanup.ts';
export { FileRemoval } from './file-removal.ts';
