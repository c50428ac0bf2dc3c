import pLimit from 'p-limit';
import { Store, type AttacheClient, type Message, type TurnChunk } from '#client';
import { NO_ANSWER, withChunk, type Answer } from './answer.ts';

interface TranscriptState {
  /** Null until they have been read. */
  messages: Message[] | null;
  /** Whether the server is running a turn, whoever started it. */
  busy: boolean;
  /** Of a turn that this tab started. */
  answer: Answer | null;
}

/** What has been said in a chat. The server's messages are the truth, and a streamed answer only runs ahead of them. */
export class Transcript extends Store<TranscriptState> {
  private readonly inOrder = pLimit(1);

  constructor(
    private readonly client: AttacheClient,
    isNew: boolean,
  ) {
    super({ messages: isNew ? [] : null, busy: false, answer: null });
  }

  /** A failure changes nothing: the chat is read again when its socket is back. */
  reload(chatId: string): Promise<void> {
    return this.inOrder(async () => {
      // In this order, a chat that is seen to be free has its answer among the messages.
      const { busy } = await this.client.getConversation(chatId);
      this.update({ busy, messages: await this.client.listMessages(chatId) });
    }).catch(() => undefined);
  }

  async follow(chatId: string, chunks: ReadableStream<TurnChunk>): Promise<void> {
    let answer = NO_ANSWER;
    this.update({ answer });
    const write = (chunk: TurnChunk) => {
      answer = withChunk(answer, chunk);
      this.update({ answer });
    };
    // If the stream breaks, the server still ends the turn with an answer or a notice.
    await chunks.pipeTo(new WritableStream({ write })).catch(() => undefined);
    await this.reload(chatId);
    if (this.getState().answer === answer) this.update({ answer: null });
  }
}
