export { classifyFailure, failureNotice, type Failure } from './failure.ts';
export { ModelError, type Model } from './model.ts';
export { ModelRegistry } from './model-registry.ts';
export { ModelsModule } from './models.module.ts';
