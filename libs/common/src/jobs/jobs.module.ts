import { BullModule } from '@nestjs/bullmq';
import { Module } from '@nestjs/common';
import { Redis } from 'ioredis';
import { Database } from '../database/database.ts';
import { QUEUE_CONNECTION, QUEUES } from './job-types.ts';
import { Jobs } from './jobs.ts';

@Module({
  imports: [
    BullModule.forRootAsync({
      inject: [Redis, Database],
      useFactory: (connection: Redis, { installationId }: Database) => ({
        connection,
        ...QUEUE_CONNECTION,
        prefix: `attache:${installationId}`,
        defaultJobOptions: {
          backoff: { type: 'custom' },
          removeOnComplete: { count: 100 },
          removeOnFail: { count: 1000, age: 7 * 24 * 3600 },
          stackTraceLimit: 1,
        },
      }),
    }),
    BullModule.registerQueue(...QUEUES.map((name) => ({ name }))),
  ],
  providers: [Jobs],
  exports: [Jobs, BullModule],
})
export class JobsModule {}
