import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { rowEvent, transitions } from '#attachments';
import { Database, inBackground, repeat, type Sql } from '#common';
import { Publisher, Subscriber } from '#events';
import { Messages, type NewMessage } from '#messages';
import { detaches, notice, type Notice } from './notices.ts';

const LEASE = "interval '20 seconds'";
const RENEW_MS = 1000;
const RECOVER_MS = 2000;
const STOP_PATIENCE_MS = 5000;

/** A turn is named after its user message. */
export interface Turn {
  id: string;
  conversationId: string;
}

export interface Outcome {
  answer?: NewMessage | undefined;
  notice?: Notice | undefined;
}

/** One turn at a time holds a chat, across all processes, for as long as it renews its lease in PostgreSQL. */
@Injectable()
export class Leases implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly shutdown = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly messages: Messages,
    private readonly publisher: Publisher,
    private readonly subscriber: Subscriber,
  ) {}

  onApplicationBootstrap(): void {
    repeat('end lost turns', RECOVER_MS, this.shutdown.signal, () => this.endLostTurns());
  }

  onModuleDestroy(): void {
    this.shutdown.abort();
  }

  /** Under the chat's lock, which has shown that it is free. */
  async take(tx: Sql, { id, conversationId }: Turn): Promise<void> {
    await tx.rows(
      `UPDATE conversations SET turn_id = $2, turn_expires_at = now() + ${LEASE}, turn_stopped = false WHERE id = $1`,
      [conversationId, id],
    );
  }

  /** Renews the lease until disposed. `onStop` runs once the turn is stopped or lost, or its chat deleted. */
  hold({ id, conversationId }: Turn, onStop: () => void): Disposable {
    const renew = async () => {
      const lease = await this.database.first<{ goesOn: boolean }>(
        `UPDATE conversations SET turn_expires_at = now() + ${LEASE} WHERE id = $1 AND turn_id = $2
         RETURNING NOT turn_stopped AND deleted_at IS NULL AS goes_on`,
        [conversationId, id],
      );
      if (!lease?.goesOn) onStop();
    };
    const held = new DisposableStack();
    const renewing = setInterval(() => inBackground('renew a lease', renew()), RENEW_MS);
    held.defer(() => clearInterval(renewing));
    held.use(this.subscriber.listen(id, () => inBackground('renew a lease', renew())));
    return held;
  }

  /** Tells the running turn to stop, in whichever process, and waits a moment for the chat to be free. */
  async stop(conversationId: string): Promise<void> {
    const running = await this.database.first<{ turnId: string }>(
      'UPDATE conversations SET turn_stopped = true WHERE id = $1 AND turn_id IS NOT NULL RETURNING turn_id',
      [conversationId],
    );
    if (!running) return;
    this.publisher.nudge(running.turnId);
    await this.subscriber.waitFor({ topic: conversationId, ms: STOP_PATIENCE_MS }, () =>
      this.database.first(
        'SELECT WHERE NOT EXISTS (SELECT FROM conversations WHERE id = $1 AND turn_id = $2)',
        [conversationId, running.turnId],
      ),
    );
  }

  /** Stores the outcome and frees the chat, together. Does nothing when the turn has been ended already. */
  async end({ id, conversationId }: Turn, { answer, notice }: Outcome): Promise<void> {
    const added = [answer, notice].filter((message) => message !== undefined);
    const detached = await this.database.transaction(async (tx) => {
      const held = await tx.first(
        `UPDATE conversations SET turn_id = NULL, turn_expires_at = NULL, active_at = now()
         WHERE id = $1 AND turn_id = $2 RETURNING id`,
        [conversationId, id],
      );
      if (!held) return undefined;
      for (const message of added) await this.messages.add(tx, conversationId, message);
      return notice && detaches(notice) ? transitions.unlink(tx, [id]) : [];
    });
    if (!detached) return;
    for (const row of detached) this.publisher.publish(rowEvent('attachment.detached', row));
    for (const { id: messageId } of added)
      this.publisher.publish({ event: 'message.created', data: { conversationId, messageId } });
    this.publisher.publish({
      event: 'turn.ended',
      data: { conversationId, messageId: added.at(-1)?.id ?? id },
    });
  }

  private async endLostTurns(): Promise<void> {
    const lost = await this.database.rows<Turn>(
      `SELECT turn_id AS id, id AS conversation_id FROM conversations
       WHERE turn_id IS NOT NULL AND turn_expires_at < now()`,
    );
    for (const turn of lost) await this.end(turn, { notice: notice('interrupted') });
  }
}
