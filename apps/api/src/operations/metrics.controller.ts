import { Controller, Get, Header } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import { Gauge, Registry } from 'prom-client';
import { Jobs, Metrics, QUEUE_OF, QUEUES, STAGES, within } from '#common';
import { PendingFilesRepository } from '#files';
import { OpenTo } from '../access/access.guard.ts';
import { Operation } from '../openapi/operation.ts';

const PATIENCE_MS = 1000;

@Controller('metrics')
@OpenTo('admin')
export class MetricsController {
  constructor(
    private readonly metrics: Metrics,
    private readonly jobs: Jobs,
    private readonly pendingFiles: PendingFilesRepository,
  ) {}

  @Get()
  @Header('Content-Type', Registry.PROMETHEUS_CONTENT_TYPE)
  @ApiProduces('text/plain')
  @Operation('Prometheus metrics, summed over all APIs and workers', { gives: String })
  async getMetrics(): Promise<string> {
    const registry = await this.metrics.ofAllProcesses();
    // A server that is away costs its own figures only.
    await within(PATIENCE_MS, Promise.allSettled([this.addDepths(registry), this.addAges(registry)]));
    return registry.metrics();
  }

  private async addDepths(registry: Registry): Promise<void> {
    const help = 'Jobs in a queue, by state';
    const depth = new Gauge({
      name: 'attache_queue_depth',
      help,
      labelNames: ['queue', 'state'],
      registers: [registry],
    });
    for (const queue of QUEUES) {
      const counts = await this.jobs.queues[queue].getJobCounts(
        'waiting',
        'prioritized',
        'active',
        'delayed',
        'failed',
      );
      const { prioritized = 0, waiting = 0, ...others } = counts;
      for (const [state, count] of Object.entries({ waiting: waiting + prioritized, ...others })) {
        depth.set({ queue, state }, count);
      }
    }
  }

  private async addAges(registry: Registry): Promise<void> {
    const waits = await this.pendingFiles.longestWaits();
    const help = 'How long the oldest pending file has waited for a worker';
    const age = new Gauge({
      name: 'attache_queue_age_seconds',
      help,
      labelNames: ['queue'],
      registers: [registry],
    });
    for (const stage of STAGES) {
      age.set({ queue: QUEUE_OF[stage] }, waits.find((wait) => wait.stage === stage)?.seconds ?? 0);
    }
  }
}
