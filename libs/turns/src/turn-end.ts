import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { FinishReason } from 'ai';
import { attachmentEvent, AttachmentsRepository } from '#attachments';
import { Database, Publisher, repeat } from '#common';
import { LeasesRepository, MessagesRepository, Replacements, type Turn, type Usage } from '#conversations';
import { detaches, interrupted, type Notice } from './answer/notices.ts';
import { answerIn, missingEnds, type Chunk } from './stream/chunks.ts';
import { TurnChunksRepository } from './stream/turn-chunks.repository.ts';
import { streamTopic } from './stream/turn-streams.ts';

const FIND_LOST_TURNS_MS = 2000;

/** What there is to say of a turn, beside what its stream has shown. */
export interface Outcome {
  notice?: Notice | undefined;
  stopped?: boolean;
  usage?: Usage | null;
  finishReason?: FinishReason | undefined;
}

/** Stores the end of a turn, and ends the turns whose process has died. */
@Injectable()
export class TurnEnd implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly shutdown = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly leases: LeasesRepository,
    private readonly messages: MessagesRepository,
    private readonly replacements: Replacements,
    private readonly attachments: AttachmentsRepository,
    private readonly chunks: TurnChunksRepository,
    private readonly publisher: Publisher,
  ) {}

  onApplicationBootstrap(): void {
    repeat('end lost turns', FIND_LOST_TURNS_MS, this.shutdown.signal, async () => {
      for (const turn of await this.leases.expired()) {
        const chunks = await this.chunks.read(turn);
        await this.store(turn, { chunks, saved: chunks.length }, { notice: interrupted() });
      }
      await this.chunks.deleteEnded();
    });
  }

  onModuleDestroy(): void {
    this.shutdown.abort();
  }

  /**
   * Stores the answer that the stream has shown and the notice, ends the stream and frees the chat, together. It
   * does nothing when the turn has been ended already.
   */
  async store(turn: Turn, stream: { chunks: Chunk[]; saved: number }, outcome: Outcome): Promise<void> {
    const { id, conversationId } = turn;
    const { notice, stopped, usage } = outcome;
    const answer = answerIn(stream.chunks);
    const unsaved = [...stream.chunks.slice(stream.saved), ...lastChunks(stream.chunks, outcome)];

    const ended = await this.database.transaction(async (tx) => {
      if (!(await this.leases.release(tx, turn))) return undefined;
      await this.chunks.save(turn, unsaved, stream.saved + unsaved.length, tx);
      const restoredIds = await this.replacements.settle(tx, turn, { isAnswered: Boolean(answer?.text) });
      const added = [restoredIds ? undefined : answer && { ...answer, stopped, usage }, notice].filter(
        (message) => message !== undefined,
      );
      for (const message of added) await this.messages.add(tx, conversationId, message);
      return {
        isUndone: restoredIds !== undefined,
        messageIds: [...(restoredIds ?? []), ...added.map((message) => message.id)],
        detached: notice && detaches(notice) ? await this.attachments.detach(tx, [id]) : [],
      };
    });
    if (!ended) return;

    const { publisher } = this;
    publisher.nudge(streamTopic(turn));
    if (ended.isUndone)
      publisher.publish({ event: 'messages.removed', data: { conversationId, messageId: id } });
    for (const attachment of ended.detached)
      publisher.publish(attachmentEvent('attachment.detached', attachment));
    for (const messageId of ended.messageIds)
      publisher.publish({ event: 'message.created', data: { conversationId, messageId } });
    publisher.publish({
      event: 'turn.ended',
      data: { conversationId, messageId: ended.messageIds.at(-1) ?? id },
    });
  }
}

/** What ends a stream that has had these chunks. */
export function lastChunks(
  chunks: Chunk[],
  { notice, stopped = false, usage = null, finishReason }: Outcome,
): Chunk[] {
  const last = missingEnds(chunks);
  if (notice) {
    const { id: messageId, code, text } = notice;
    last.push({ type: 'data-notice', data: { messageId, code, text } });
    // Every other notice means that the answer is missing or incomplete.
    if (code !== 'context_small') last.push({ type: 'error', errorText: text });
  }
  return [...last, { type: 'finish', finishReason, messageMetadata: { stopped, usage } }];
}
