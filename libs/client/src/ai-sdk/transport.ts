import type { ChatTransport } from 'ai';
import type { AttacheClient } from '../client.ts';
import { AttacheError, hasCode } from '../error.ts';
import { attachmentIdOf, attachmentIdsOf } from '../file-parts.ts';
import type { AttacheUIMessage, TurnChunk } from '../turn-stream.ts';

type Sending = Parameters<ChatTransport<AttacheUIMessage>['sendMessages']>[0];

/** Lets `useChat` run its turns on Attache. The chat's `id` is the conversation's. Make one and keep it. */
export class AttacheTransport implements ChatTransport<AttacheUIMessage> {
  /** `useChat` makes up the ids of the user's messages. These are the ones they are stored under. */
  private readonly storedIds = new Map<string, string>();

  constructor(private readonly client: AttacheClient) {}

  async sendMessages({ chatId, messages, trigger, messageId, abortSignal }: Sending) {
    const message = messages.findLast(({ role }) => role === 'user');
    if (!message) throw new AttacheError('empty_message', 'Write a message or attach a file.');
    if (message.parts.some((part) => part.type === 'file' && !attachmentIdOf(part)))
      throw new AttacheError(
        'invalid_attachments',
        'Upload each file first, and pass it through toFilePart.',
      );

    const replaces = trigger === 'regenerate-message' || messageId === message.id;
    if (replaces) await this.removeFrom(chatId, message.id);

    const text = message.parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
    // Started without the signal: a turn can be stopped only once it is known to run.
    const chunks = await this.client.startTurn(chatId, { text, attachmentIds: attachmentIdsOf(message) });
    const stop = () => void this.client.stopTurn(chatId).catch(() => undefined);
    if (abortSignal?.aborted) stop();
    abortSignal?.addEventListener('abort', stop);

    return chunks.pipeThrough(
      new TransformStream<TurnChunk, TurnChunk>({
        transform: async (chunk, controller) => {
          if (chunk.type === 'data-report') this.storedIds.set(message.id, chunk.data.messageId);
          // A turn that ends before it has a prompt sends no report.
          if (chunk.type === 'data-notice' && !this.storedIds.has(message.id)) {
            const stored = (await this.client.listMessages(chatId)).findLast(({ role }) => role === 'user');
            if (stored) this.storedIds.set(message.id, stored.id);
          }
          controller.enqueue(chunk);
        },
        flush: () => abortSignal?.removeEventListener('abort', stop),
      }),
    );
  }

  /** A turn runs on without its listener, and its answer is then among the chat's messages. */
  reconnectToStream(): Promise<null> {
    return Promise.resolve(null);
  }

  private async removeFrom(chatId: string, id: string): Promise<void> {
    await this.client.removeMessages(chatId, this.storedIds.get(id) ?? id).catch((error: unknown) => {
      // A message that was refused has never been stored.
      if (!hasCode(error, 'not_found')) throw error;
    });
    this.storedIds.delete(id);
  }
}
