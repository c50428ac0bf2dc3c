import { Module } from '@nestjs/common';
import { SETTINGS } from '#common';
import type { Settings } from '#settings';
import { ModelRegistry } from './model-registry.ts';

function createRegistry({ MODELS, DEFAULT_MODEL, VISION_MODEL }: Settings): ModelRegistry {
  return new ModelRegistry(
    { models: MODELS, defaultModel: DEFAULT_MODEL, visionModel: VISION_MODEL },
    process.env,
  );
}

@Module({
  providers: [{ provide: ModelRegistry, inject: [SETTINGS], useFactory: createRegistry }],
  exports: [ModelRegistry],
})
export class ModelsModule {}
