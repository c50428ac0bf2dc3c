import { Inject, Module, type DynamicModule } from '@nestjs/common';
import { Redis } from 'ioredis';
import { Database } from './database/database.ts';
import type { Settings } from '#settings';

export const SETTINGS = Symbol('settings');
export const InjectSettings = (): ParameterDecorator => Inject(SETTINGS);

/** What a process opens before its modules start, and closes after they have stopped. */
export interface Foundation {
  settings: Settings;
  database: Database;
  redis: Redis;
}

@Module({})
export class CommonModule {
  static on({ settings, database, redis }: Foundation): DynamicModule {
    const providers = [
      { provide: SETTINGS, useValue: settings },
      { provide: Database, useValue: database },
      { provide: Redis, useValue: redis },
    ];
    return { module: CommonModule, global: true, providers, exports: providers };
  }
}
