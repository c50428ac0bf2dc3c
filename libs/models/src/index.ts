export type { Abilities } from './abilities/abilities.ts';
export { classifyFailure, type Failure, type FailureCause } from './failure.ts';
export { ModelError, type Model } from './model.ts';
export { ModelRegistry } from './model-registry.ts';
export { ModelsModule } from './models.module.ts';
export { askToCache } from './providers/connection.ts';
export { estimateTokens, PICTURE_TOKENS } from './token-cost.ts';
