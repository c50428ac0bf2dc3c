import pLimit from 'p-limit';
import { hasCode, Store, type AttacheClient, type Message, type TurnChunk } from '#client';
import { NO_ANSWER, withChunk, type Answer } from './answer.ts';
import { RETRY_MS } from './queries.ts';

interface MessageLogState {
  /** Null until they have been read. */
  messages: Message[] | null;
  /** Whether the server is running a turn, whoever started it. */
  busy: boolean;
  /** The running turn's answer so far. */
  answer: Answer | null;
  /** Whether the last attempt to read the chat failed. Another follows by itself. */
  isStale: boolean;
}

type Chunks = ReadableStream<TurnChunk>;

/** What has been said in a chat. The server's messages are the truth, and a streamed answer only runs ahead of them. */
export class MessageLog extends Store<MessageLogState> {
  private readonly inOrder = pLimit(1);
  private nextRead: Promise<void> | undefined;
  private listening: AbortController | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private isOnScreen = false;
  private isClosed = false;

  constructor(
    private readonly client: AttacheClient,
    public chatId: string | null,
  ) {
    super({ messages: chatId === null ? [] : null, busy: false, answer: null, isStale: false });
  }

  /** A stream takes one of the browser's six connections to the server, so only a chat on screen listens to one. */
  setOnScreen(isOnScreen: boolean): void {
    this.isOnScreen = isOnScreen;
    if (isOnScreen) this.pickUpTurn();
    else this.stopListening();
  }

  /** Resolves after one attempt. If that fails, more follow until one succeeds. */
  reload(): Promise<void> {
    // One step on the server sends several events. A read that has yet to start serves them all.
    return (this.nextRead ??= this.inOrder(async () => {
      this.nextRead = undefined;
      clearTimeout(this.retry);
      if (this.isClosed || this.chatId === null) return;
      try {
        // In this order, a chat that is seen to be free has its answer among the messages.
        const { busy } = await this.client.getConversation(this.chatId);
        const messages = await this.client.listMessages(this.chatId);
        // A turn that began during this read has an answer already, although `busy` is still false.
        const isOver = !busy && !this.listening;
        this.update({ busy, messages, isStale: false, ...(isOver && { answer: null }) });
        this.pickUpTurn();
      } catch (error) {
        // The chat's watch reports these two, and closes the chat.
        if (!hasCode(error, 'not_found', 'session_gone')) this.update({ isStale: true });
        this.reloadSoon();
      }
    }));
  }

  /** Shows the answer of a turn that this tab has just started. */
  follow(chunks: Chunks): void {
    this.update({ answer: null });
    if (this.isOnScreen) void this.listen(() => Promise.resolve(chunks));
    else void chunks.cancel();
  }

  close(): void {
    this.isClosed = true;
    this.setOnScreen(false);
  }

  private pickUpTurn(): void {
    const { chatId } = this;
    if (chatId !== null && this.getState().busy && this.isOnScreen && !this.listening)
      void this.listen((signal) => this.client.resumeTurn(chatId, signal));
  }

  private async listen(open: (signal: AbortSignal) => Promise<Chunks | null>): Promise<void> {
    this.stopListening();
    const { signal } = (this.listening = new AbortController());
    let answer = NO_ANSWER;
    const write = (chunk: TurnChunk) => {
      answer = withChunk(answer, chunk);
      this.update({ answer });
    };
    // A stream that breaks is picked up again below, if its turn still runs.
    await open(signal)
      .then((chunks) => chunks?.pipeTo(new WritableStream({ write }), { signal }))
      .catch(() => undefined);
    await this.reload();
    if (signal.aborted) return;
    this.stopListening();
    if (this.getState().busy) this.reloadSoon();
    else this.update({ answer: null });
  }

  private stopListening(): void {
    this.listening?.abort();
    this.listening = undefined;
  }

  private reloadSoon(): void {
    clearTimeout(this.retry);
    this.retry = setTimeout(() => void this.reload(), RETRY_MS);
  }
}
