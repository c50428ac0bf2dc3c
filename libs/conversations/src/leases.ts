import { Injectable } from '@nestjs/common';
import { inBackground, Publisher, Subscriber } from '#common';
import { LeasesRepository, type Turn } from './leases.repository.ts';

const RENEW_MS = 1000;
const STOP_PATIENCE_MS = 5000;

/** One turn at a time holds a chat, across all processes, for as long as it renews its lease in PostgreSQL. */
@Injectable()
export class Leases {
  constructor(
    private readonly leases: LeasesRepository,
    private readonly publisher: Publisher,
    private readonly subscriber: Subscriber,
  ) {}

  /** Renews the lease until disposed. `onStop` runs once the turn is stopped or lost, or its chat deleted. */
  hold(turn: Turn, onStop: () => void): Disposable {
    const renew = async () => {
      if (!(await this.leases.renew(turn))) onStop();
    };
    const held = new DisposableStack();
    const renewing = setInterval(() => inBackground('renew a lease', renew()), RENEW_MS);
    held.defer(() => clearInterval(renewing));
    held.use(this.subscriber.listen(turn.id, () => inBackground('renew a lease', renew())));
    return held;
  }

  /** Tells the running turn to stop, in whichever process, and waits a moment for the chat to be free. */
  async stop(conversationId: string): Promise<void> {
    const running = await this.leases.markStopped(conversationId);
    if (!running) return;
    this.publisher.nudge(running.id);
    await this.subscriber.waitFor({ topic: conversationId, ms: STOP_PATIENCE_MS }, async () =>
      (await this.leases.isHeld(running)) ? undefined : true,
    );
  }
}
