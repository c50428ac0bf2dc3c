import { Module, type DynamicModule } from '@nestjs/common';
import { Redis } from 'ioredis';
import type { Settings } from '#settings';
import { Database } from './database/database.ts';
import { Publisher } from './events/publisher.ts';
import { SETTINGS } from './inject-settings.ts';
import { JobsModule } from './jobs/jobs.module.ts';
import { Metrics } from './metrics.ts';

/** What a process opens before its modules start, and closes after they have stopped. */
export interface Foundation {
  settings: Settings;
  database: Database;
  redis: Redis;
}

/** Gives every other module the settings, the database, Redis, events, jobs and metrics. */
@Module({})
export class CommonModule {
  static on({ settings, database, redis }: Foundation): DynamicModule {
    const providers = [
      { provide: SETTINGS, useValue: settings },
      { provide: Database, useValue: database },
      { provide: Redis, useValue: redis },
      Publisher,
      Metrics,
    ];
    return {
      module: CommonModule,
      global: true,
      imports: [JobsModule],
      providers,
      exports: [...providers, JobsModule],
    };
  }
}
