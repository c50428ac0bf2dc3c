import { Injectable } from '@nestjs/common';
import { Database, type Sql } from '#common';
import { ConversationEntity } from './conversation.entity.ts';

const LEASE_END = "now() + interval '20 seconds'";

/** A turn is named after its user message. */
export interface Turn {
  id: string;
  conversationId: string;
}

@Injectable()
export class LeasesRepository {
  constructor(private readonly database: Database) {}

  /** Call this under the chat's lock, once that has shown the chat to be free. */
  async take(tx: Sql, { id, conversationId }: Turn): Promise<void> {
    await tx
      .table(ConversationEntity)
      .update(conversationId, { turnId: id, turnExpiresAt: () => LEASE_END, turnStopped: false });
  }

  /** False once the turn has been stopped or has lost its lease, or its chat is deleted. */
  async renew({ id, conversationId }: Turn): Promise<boolean> {
    const lease = await this.database.first<{ goesOn: boolean }>(
      `UPDATE conversations SET turn_expires_at = ${LEASE_END} WHERE id = $1 AND turn_id = $2
       RETURNING NOT turn_stopped AND deleted_at IS NULL AS "goesOn"`,
      [conversationId, id],
    );
    return lease?.goesOn ?? false;
  }

  /** Gives the turn that was running, if there was one. */
  markStopped(conversationId: string): Promise<Turn | undefined> {
    return this.database.first(
      `UPDATE conversations SET turn_stopped = true WHERE id = $1 AND turn_id IS NOT NULL
       RETURNING turn_id AS id, id AS "conversationId"`,
      [conversationId],
    );
  }

  running(conversationId: string): Promise<Turn | undefined> {
    return this.database.first(
      'SELECT turn_id AS id, id AS "conversationId" FROM conversations WHERE id = $1 AND turn_id IS NOT NULL',
      [conversationId],
    );
  }

  isHeld({ id, conversationId }: Turn): Promise<boolean> {
    return this.database.table(ConversationEntity).existsBy({ id: conversationId, turnId: id });
  }

  /** False when the turn had been ended already. */
  async release(tx: Sql, { id, conversationId }: Turn): Promise<boolean> {
    const { affected } = await tx
      .table(ConversationEntity)
      .update(
        { id: conversationId, turnId: id },
        { turnId: null, turnExpiresAt: null, activeAt: () => 'now()' },
      );
    return affected === 1;
  }

  /** The turns whose process has stopped renewing their lease. */
  expired(): Promise<Turn[]> {
    return this.database.rows(
      `SELECT turn_id AS id, id AS "conversationId" FROM conversations
       WHERE turn_id IS NOT NULL AND turn_expires_at < now()`,
    );
  }
}
