export { CleanupModule } from './cleanup.module.ts';
export { Cleanup } from './cleanup.ts';
