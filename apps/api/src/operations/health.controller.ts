import { Controller, Get } from '@nestjs/common';
import { ApiSchema } from '@nestjs/swagger';
import { Redis } from 'ioredis';
import { answers, Database, Jobs, Problem, within } from '#common';
import { StorageCheck } from '#storage';
import { OpenTo } from '../access/access.guard.ts';
import { Field } from '../http/fields.ts';
import { Operation } from '../openapi/operation.ts';

const PATIENCE_MS = 2000;

@ApiSchema({ name: 'Health' })
class HealthDto {
  @Field('Always ok', { enum: ['ok'] }) status!: 'ok';
}

@Controller('health')
@OpenTo('anybody')
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly redis: Redis,
    private readonly jobs: Jobs,
    private readonly storage: StorageCheck,
  ) {}

  @Get('live')
  @Operation('Whether this process answers', { gives: HealthDto })
  checkLive(): HealthDto {
    return { status: 'ok' };
  }

  @Get('ready')
  @Operation('Whether PostgreSQL, Redis and storage answer', { gives: HealthDto, refuses: ['unavailable'] })
  async checkReady(): Promise<HealthDto> {
    const probes = {
      PostgreSQL: this.database.rows('SELECT').then(() => true),
      // A Redis that answers may still refuse the queues' scripts, or all writing.
      Redis: answers(this.redis).then(async (isUp) => isUp && (await this.jobs.canBeUsed())),
      storage: this.storage.run().then(() => true),
    };
    const verdicts = Object.entries(probes).map(async ([name, probe]) => {
      const answered = await within(
        PATIENCE_MS,
        probe.catch(() => false),
      );
      return answered ? [] : [name];
    });
    const away = (await Promise.all(verdicts)).flat();
    if (away.length > 0)
      throw new Problem('unavailable', {
        detail: `No answer from ${away.join(' and ')}.`,
      });
    return { status: 'ok' };
  }
}
