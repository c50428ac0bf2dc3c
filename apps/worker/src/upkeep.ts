import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Cleanup } from '#cleanup';
import { InjectSettings, repeat } from '#common';
import { Reconciler } from '#content';
import type { Settings } from '#settings';

/** Work on a timer. Every worker does all of it, as each task is safe to repeat and needs no leader. */
@Injectable()
export class Upkeep implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly shutdown = new AbortController();

  constructor(
    private readonly reconciler: Reconciler,
    private readonly cleanup: Cleanup,
    @InjectSettings() private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    const { signal } = this.shutdown;
    const { PROCESSING_DEADLINE_S, STALE_MARGIN_S, SWEEP_GRACE_S } = this.settings;
    const heartbeatMs = Math.min(5000, ((PROCESSING_DEADLINE_S + STALE_MARGIN_S) * 1000) / 4);
    repeat('fail overdue files', heartbeatMs, signal, () => this.reconciler.showLifeAndFailOverdueFiles());
    repeat('add lost jobs', 3000, signal, () => this.reconciler.addLostJobs());
    repeat('purge deleted data', 1000, signal, () => this.cleanup.purge());
    repeat('sweep storage', SWEEP_GRACE_S * 1000, signal, () => this.cleanup.sweep());
  }

  onModuleDestroy(): void {
    this.shutdown.abort();
  }
}
