import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { FileOutcomes } from '#attachments';
import { repeat } from '#common';

const PAUSE_MS = 2000;

/** Workers fail overdue files too, but a file is most often overdue because no worker is running. */
@Injectable()
export class OverdueFiles implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly shutdown = new AbortController();

  constructor(private readonly outcomes: FileOutcomes) {}

  onApplicationBootstrap(): void {
    repeat('fail overdue files', PAUSE_MS, this.shutdown.signal, () => this.outcomes.failOverdue(null));
  }

  onModuleDestroy(): void {
    this.shutdown.abort();
  }
}
