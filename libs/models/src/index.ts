export { classifyFailure, failureNotice, type Failure, type SetupFault } from './failure.ts';
export { ModelError, type Model } from './model.ts';
export { ModelRegistry } from './model-registry.ts';
export { ModelsModule } from './models.module.ts';
