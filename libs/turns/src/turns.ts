import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Injectable,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
  type OnModuleDestroy,
} from '@nestjs/common';
import { createUIMessageStream, type UIMessageChunk } from 'ai';
import { AttachmentsRepository, type Attachment } from '#attachments';
import { Database, isOutage, isUuid, log, Problem, Publisher, repeat, storable } from '#common';
import {
  ConversationsRepository,
  Leases,
  LeasesRepository,
  Messages,
  MessagesRepository,
  type Turn,
} from '#conversations';
import { ModelRegistry, type Model } from '#models';
import type { PromptSettings } from '#prompt';
import { SessionWatch, type Caller } from '#sessions';
import { Answerer, type Write } from './answerer.ts';
import { detaches, notice, type Outcome } from './notices.ts';
import { Prompts, requireFit } from './prompts.ts';

/** How long turns may run on after SIGTERM. It leaves time to store them within the process's own drain. */
const DRAIN_MS = 20_000;
const FIND_LOST_TURNS_MS = 2000;
const STORE_ATTEMPTS = 30;

interface Draft {
  text: string;
  attachmentIds: string[];
}

interface StartedTurn extends Turn {
  sessionId: string;
  model: Model;
  settings: PromptSettings;
  files: Attachment[];
}

/** Runs a turn from the user's message to its stored answer or notice. */
@Injectable()
export class Turns implements OnApplicationBootstrap, OnModuleDestroy, OnApplicationShutdown {
  private readonly running = new Set<Promise<void>>();
  private readonly shutdown = new AbortController();
  private readonly drained = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly conversations: ConversationsRepository,
    private readonly messages: MessagesRepository,
    private readonly history: Messages,
    private readonly attachments: AttachmentsRepository,
    private readonly models: ModelRegistry,
    private readonly prompts: Prompts,
    private readonly answerer: Answerer,
    private readonly leases: Leases,
    private readonly leaseRecords: LeasesRepository,
    private readonly sessionWatch: SessionWatch,
    private readonly publisher: Publisher,
  ) {}

  onApplicationBootstrap(): void {
    repeat('end lost turns', FIND_LOST_TURNS_MS, this.shutdown.signal, async () => {
      for (const turn of await this.leaseRecords.expired())
        await this.leases.end(turn, [notice('interrupted')]);
    });
  }

  onModuleDestroy(): void {
    this.shutdown.abort();
    setTimeout(() => this.drained.abort(), DRAIN_MS).unref();
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.allSettled(this.running);
  }

  /** Throws the turn's refusals. After that it runs to its end, whether or not anybody reads the stream. */
  async start(caller: Caller, conversationId: string, draft: Draft): Promise<ReadableStream<UIMessageChunk>> {
    const turn = await this.begin(caller, conversationId, draft);
    return createUIMessageStream({
      execute: ({ writer }) => {
        const run = this.run(turn, (chunk) => writer.write(chunk)).finally(() => this.running.delete(run));
        this.running.add(run);
        return run;
      },
      onError: (error) => {
        log.error({ error }, 'could not store a turn');
        return notice('interrupted').text;
      },
    });
  }

  private async begin(caller: Caller, conversationId: string, draft: Draft): Promise<StartedTurn> {
    const text = storable(draft.text);
    const attachmentIds = [...new Set(draft.attachmentIds)];
    if (!text.trim() && attachmentIds.length === 0) throw new Problem('empty_message');
    const turn = { id: randomUUID(), conversationId };
    const message = { id: turn.id, role: 'user', text, textChars: text.length } as const;
    const settings = await this.prompts.settingsFor(caller);
    requireFit({ ...message, files: [] }, settings);
    const model = this.models.resolve(caller.model);
    if (model.provider === 'external') throw new Problem('no_model');
    if (!attachmentIds.every(isUuid)) throw new Problem('invalid_attachments');

    const files = await this.database.transaction(async (tx) => {
      const { busy } = await this.conversations.lock(tx, conversationId);
      await this.messages.add(tx, conversationId, message);
      const linked = await this.attachments.send(tx, turn, attachmentIds);
      requireFit({ ...message, files: linked }, settings);
      if (busy) throw new Problem('conversation_busy');
      await this.leaseRecords.take(tx, turn);
      return linked;
    });
    this.publisher.publish({ event: 'message.created', data: { conversationId, messageId: turn.id } });
    return { ...turn, sessionId: caller.sessionId, model, settings, files };
  }

  private async run(turn: StartedTurn, write: Write): Promise<void> {
    const stop = new AbortController();
    using _lease = this.leases.hold(turn, () => stop.abort());
    using _session = this.sessionWatch.watch(turn.sessionId, () => stop.abort());
    const answerId = randomUUID();
    write({ type: 'start', messageId: answerId });

    const signal = AbortSignal.any([stop.signal, this.drained.signal]);
    const outcome = await this.outcomeOf(turn, answerId, signal, write).catch((error: unknown): Outcome => {
      log.error({ error }, 'a turn failed');
      return { notice: notice('interrupted') };
    });
    if (this.drained.signal.aborted) outcome.notice ??= notice('interrupted');
    await this.store(turn, outcome);

    if (outcome.notice) {
      const { id: messageId, code, text } = outcome.notice;
      write({ type: 'data-notice', data: { messageId, code, text } });
      write({ type: 'error', errorText: text });
    }
    write({ type: 'finish' });
  }

  private async outcomeOf(turn: StartedTurn, answerId: string, signal: AbortSignal, write: Write) {
    const { id, conversationId, model, settings, files } = turn;
    if (!settings.model.sees && files.some(({ pixels }) => pixels))
      return { notice: notice('pictures_not_seen') };
    const prepared = await this.prompts.prepare(await this.history.summaries(conversationId), settings);
    const { report } = prepared.prompt;
    await this.messages.keepReport(id, report);
    write({ type: 'data-report', data: { messageId: id, report } });
    return this.answerer.answer({ answerId, conversationId, model, prepared, signal, write });
  }

  /** An answer has been paid for, so it waits out a short absence of PostgreSQL. */
  private async store(turn: Turn, outcome: Outcome, attemptsLeft = STORE_ATTEMPTS): Promise<void> {
    try {
      const added = [outcome.answer, outcome.notice].filter((message) => message !== undefined);
      await this.leases.end(turn, added, { detach: outcome.notice && detaches(outcome.notice) });
    } catch (error) {
      if (!isOutage(error) || attemptsLeft === 0) throw error;
      await sleep(1000);
      await this.store(turn, outcome, attemptsLeft - 1);
    }
  }
}
