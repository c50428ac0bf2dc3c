import type { ChatTransport } from 'ai';
import type { AttacheClient } from '../client.ts';
import { AttacheError, hasCode } from '../error.ts';
import { attachmentIdOf, attachmentIdsOf, textOf } from '../file-parts.ts';
import type { AttacheUIMessage, TurnChunk } from '../turn-stream.ts';

type Sending = Parameters<ChatTransport<AttacheUIMessage>['sendMessages']>[0];
type Resuming = Parameters<ChatTransport<AttacheUIMessage>['reconnectToStream']>[0];
type Chunks = ReadableStream<TurnChunk>;
type Started = { chunks: Chunks; replaceFrom: string | undefined };

/** Lets `useChat` run its turns on Attache. The chat's `id` is the conversation's. Make one and keep it. */
export class AttacheTransport implements ChatTransport<AttacheUIMessage> {
  readonly resumeStreamIsReplay = true;
  /**
   * `useChat` makes up the ids of the user's messages. These are the ids that each has been stored under, newest
   * first. An older one is in use again when a regenerate has failed.
   */
  private readonly storedIds = new Map<string, string[]>();
  /** The signal of each chat's latest request. */
  private readonly latest = new Map<string, AbortSignal | undefined>();

  constructor(private readonly client: AttacheClient) {}

  async sendMessages({ chatId, messages, trigger, messageId, abortSignal }: Sending): Promise<Chunks> {
    const message = messages.findLast(({ role }) => role === 'user');
    if (!message) throw new AttacheError('empty_message', 'Write a message or attach a file.');
    if (message.parts.some((part) => part.type === 'file' && !attachmentIdOf(part)))
      throw new AttacheError(
        'invalid_attachments',
        'Upload each file first, and pass it through toFilePart.',
      );
    this.latest.set(chatId, abortSignal);

    const replaces = trigger === 'regenerate-message' || messageId === message.id;
    const earlierIds = replaces ? [...(this.storedIds.get(message.id) ?? []), message.id] : [];
    const { chunks, replaceFrom } = await this.start(chatId, message, earlierIds);

    let isKnown = false;
    const remember = (id: string) => {
      this.storedIds.set(message.id, replaceFrom ? [id, replaceFrom] : [id]);
      isKnown = true;
    };
    return this.follow(chatId, chunks, abortSignal, async (chunk) => {
      if (chunk.type === 'data-report') remember(chunk.data.messageId);
      // A turn that ends before it has a prompt sends no report.
      if (chunk.type !== 'data-notice' || isKnown) return;
      const questions = (await this.client.listMessages(chatId)).filter(({ role }) => role === 'user');
      const stored = questions.find(({ id }) => id === replaceFrom) ?? questions.at(-1);
      if (stored) remember(stored.id);
    });
  }

  /** Gives the running turn from its start, or null when none runs. */
  async reconnectToStream({ chatId, abortSignal }: Resuming): Promise<Chunks | null> {
    this.latest.set(chatId, abortSignal);
    const chunks = await this.client.resumeTurn(chatId, abortSignal);
    return chunks && this.follow(chatId, chunks, abortSignal);
  }

  /** Replaces the first of `earlierIds` that the chat has. A message that was refused has never been stored. */
  private async start(
    chatId: string,
    message: AttacheUIMessage,
    [replaceFrom, ...older]: string[],
  ): Promise<Started> {
    const draft = { text: textOf(message), attachmentIds: attachmentIdsOf(message), replaceFrom };
    try {
      // Started without a signal: a turn can be stopped only once it is known to run.
      return { chunks: await this.client.startTurn(chatId, draft), replaceFrom };
    } catch (error) {
      if (replaceFrom && hasCode(error, 'not_found')) return this.start(chatId, message, older);
      throw error;
    }
  }

  /** Stops the turn when `signal` aborts before the stream has ended. */
  private follow(
    chatId: string,
    chunks: Chunks,
    signal: AbortSignal | undefined,
    onChunk?: (chunk: TurnChunk) => Promise<void>,
  ): Chunks {
    // `useChat` also aborts one attempt to resume just before it makes the next, which must not stop the turn.
    const stop = () =>
      queueMicrotask(() => {
        if (this.latest.get(chatId) === signal) this.client.stopTurn(chatId).catch(() => undefined);
      });
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop);
    return chunks.pipeThrough(
      new TransformStream<TurnChunk, TurnChunk>({
        async transform(chunk, controller) {
          await onChunk?.(chunk);
          controller.enqueue(chunk);
        },
        flush: () => signal?.removeEventListener('abort', stop),
      }),
    );
  }
}
